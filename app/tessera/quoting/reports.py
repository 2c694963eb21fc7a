"""The estimate and outline as a report, and a text with its tiles as a web page."""

import datetime
from collections.abc import Sequence
from decimal import Decimal
from html import escape
from typing import NamedTuple

import regex

from tessera.pricing.estimates import NOT_COUNTED, Estimate, Job
from tessera.pricing.money import Currency, charge
from tessera.pricing.prices import Model
from tessera.quoting.counting import method_for
from tessera.quoting.sections import CountedSection
from tessera.storage.csv_export import csv_file
from tessera.tokenizing.protocol import Tokenizer

LINE_NAMES = {
    "input": "Input",
    "cache_write": "Input, stored in the cache",
    "cached": "Input, from the cache",
    "output": "Reply",
}
_PAGE_STYLE = """body { max-width: 44em; margin: 3em auto; padding: 0 1em;
font: 18px/1.7 Georgia, serif; color: #24262b }
main { white-space: pre-wrap; unicode-bidi: plaintext }
span { border-radius: 3px; box-shadow: inset 1px 0 #0003; background: #fde7c0 }
span:nth-child(4n+2) { background: #d3e7fb } span:nth-child(4n+3) { background: #d5f0dc }
span:nth-child(4n) { background: #fadadd }"""


def fit_sentence(estimate: Estimate) -> str:
    verdict = f"Over by {estimate.over:,} tokens" if estimate.over else "It fits"
    return f"{verdict}: it needs {estimate.needed:,} of {estimate.limit:,}."


class Report(NamedTuple):
    title: str
    model: Model
    job: Job
    estimate: Estimate
    currency: Currency
    prices_date: datetime.date
    # With whether each is included, counted with `outline_tokenizer`.
    sections: Sequence[tuple[CountedSection, bool]] = ()
    outline_tokenizer: str = ""

    def facts(self) -> list[tuple[str, object]]:
        job, method = self.job, method_for(self.model)
        return [
            ("Model", self.model.name),
            ("Accuracy", f"{method.accuracy}. {method.explanation}"),
            ("Draft tokens", job.draft),
            ("Instruction tokens", job.instructions),
            ("Reply tokens", job.reply),
            ("Turns", job.turns) if job.turns > 1 else ("Passes", job.passes),
            (
                "Fit",
                fit_sentence(self.estimate)
                + " The reply is longer than the model can write." * self.estimate.reply_too_long,
            ),
            ("Prices as of", str(self.prices_date)),
            ("Note", NOT_COUNTED),
        ]

    def _outline(self) -> list[tuple[str, int, int, float, Decimal, str]]:
        whole = sum(section.tokens for section, _ in self.sections)
        price = self.model.rates.input.at(whole)
        return [
            (
                section.title or "(start)",
                section.depth,
                section.total,
                section.total / max(1, whole),
                charge(section.total, price),
                "yes" if included else "no",
            )
            for section, included in self.sections
        ]

    def csv(self) -> bytes:
        """Sums are in US dollars and unrounded, for a spreadsheet to work on."""
        return csv_file(
            [
                ("Document", self.title),
                *self.facts(),
                (),
                ("Item", "Tokens", "USD a million", "Cost in USD"),
                *(
                    (LINE_NAMES[line.kind], line.tokens, line.price, f"{line.cost:f}")
                    for line in self.estimate.lines
                ),
                ("Total", "", "", f"{self.estimate.total:f}"),
                (),
                (
                    "Section",
                    "Depth",
                    f"Tokens ({self.outline_tokenizer})",
                    "Share",
                    "Cost to send in USD",
                    "Included",
                ),
                *(
                    (title, depth, tokens, round(share, 4), f"{cost:f}", included)
                    for title, depth, tokens, share, cost, included in self._outline()
                ),
            ]
        )

    def html(self) -> str:
        money = self.currency
        lines = [
            (LINE_NAMES[line.kind], line.tokens, money.format_rate(line.price), money.format(line.cost))
            for line in self.estimate.lines
        ]
        outline = [
            ("\u2003" * depth + title, tokens, f"{share:.1%}", money.format(cost), included)
            for title, depth, tokens, share, cost, included in self._outline()
        ]
        page = f"<h1>{escape(self.title)}</h1><h2>Estimate: {escape(money.format(self.estimate.total))}</h2>"
        page += _table((), self.facts()) + "<p></p>"
        page += _table(
            ("Item", "Tokens", "Price a million", "Cost"),
            [*lines, ("Total", "", "", money.format(self.estimate.total))],
        )
        if outline:
            page += f"<h2>Outline, counted with {escape(self.outline_tokenizer)}</h2>"
            page += _table(("Section", "Tokens", "Share", "To send", "Included"), outline)
        return page


def _table(titles: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    def cells(tag: str, values: Sequence[object]) -> str:
        texts = (escape(f"{value:,}" if isinstance(value, int) else str(value)) for value in values)
        return "".join(
            f"<{tag} align={'right' if n and titles else 'left'}>{text}</{tag}>"
            for n, text in enumerate(texts)
        )

    head = f"<thead><tr bgcolor=#dfe6fa>{cells('th', titles)}</tr></thead>" if titles else ""
    body = "".join(
        f"<tr{' bgcolor=#f4f2ee' * (n % 2)}>{cells('td', values)}</tr>" for n, values in enumerate(rows)
    )
    return f"<table width=100% cellspacing=0 cellpadding=4>{head}{body}</table>"


def highlighted_html(title: str, tokenizer: Tokenizer, text: str, *, allow_special: bool = False) -> bytes:
    """One span a token, or one for all the tokens that share a glyph. It needs no script or other file."""
    body, total = [], 0
    for number, part in enumerate(tokenizer.cuts.split(text, 16_000)):
        ids, starts, ends = (
            column.tolist()
            for column in tokenizer.tokenize(part, allow_special=allow_special, continues=number > 0)
        )
        inside = (
            {
                place
                for glyph in regex.finditer(r"\X", part)
                for place in range(glyph.start() + 1, glyph.end())
            }
            if not part.isascii()
            else set()
        )
        total += len(ids)
        done = first = 0
        for place, end in enumerate(ends):
            if place + 1 == len(ids) or (starts[place + 1] >= end > starts[first] and end not in inside):
                numbers = " ".join(map(str, ids[first : place + 1]))
                body.append(
                    f"{escape(part[done : starts[first]])}"
                    f'<span title="{numbers}">{escape(part[starts[first] : end])}</span>'
                )
                done, first = end, place + 1
        body.append(escape(part[done:]))
    head = f'<!doctype html><meta charset="utf-8"><title>{escape(title)}</title><style>{_PAGE_STYLE}</style>'
    summary = f"<p>{total:,} tokens in {escape(tokenizer.name)}. Point at one to see its ID.</p>"
    return f"{head}<h1>{escape(title)}</h1>{summary}<main>{''.join(body)}</main>".encode("utf-8", "replace")
