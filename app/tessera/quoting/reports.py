"""A quoted job as a page to print, or as a spreadsheet."""

from collections.abc import Iterator, Sequence

from tessera.language import tr
from tessera.quoting.plan import Scope
from tessera.quoting.quote import Quote
from tessera.quoting.quoter import QuotedJob
from tessera.quoting.shares import SectionShare
from tessera.storage.csv_export import csv_file
from tessera.storage.templates import render

_Row = Sequence[object]


def report_title(document_title: str, quote: Quote) -> str:
    if quote.plan.scope is Scope.SELECTION:
        return tr("A selection from {title}").format(title=document_title)
    return document_title


def report_html(title: str, job: QuotedJob) -> str:
    return render("report.html", title=title, quote=job.quote, facts=_facts(job.quote), shares=job.shares)


def report_csv(title: str, job: QuotedJob) -> bytes:
    """The sums are those that the window shows. Each line's is also given unrounded, in dollars."""
    rows: list[_Row] = [(tr("Document"), title), *_facts(job.quote), (), *_line_rows(job.quote)]
    if job.shares:
        rows += [(), *_section_rows(job.quote, job.shares)]
    return csv_file(rows)


def _facts(quote: Quote) -> list[tuple[str, str | int]]:
    currency = quote.tariff.currency
    facts: list[tuple[str, str | int]] = [
        (tr("Model"), quote.model.name),
        (tr("Accuracy"), f"{quote.method.accuracy.label}. {quote.method.explanation}"),
        (tr("Draft tokens"), quote.draft_tokens),
        (tr("Instruction tokens"), quote.instruction_tokens),
        (tr("Reply tokens"), quote.reply_tokens),
    ]
    if quote.plan.turns > 1:
        facts.append((tr("Turns"), quote.plan.turns))
    else:
        facts.append((tr("Passes"), quote.plan.passes))
    facts += [
        (tr("Fit"), " ".join([quote.verdict, *quote.warnings])),
        (tr("Currency"), currency.symbol),
        (tr("One US dollar buys"), f"{currency.per_dollar:f}"),
        (tr("Note"), " ".join(quote.small_print)),
    ]
    return facts


def _line_rows(quote: Quote) -> Iterator[_Row]:
    currency = quote.tariff.currency
    yield (
        tr("Item"),
        tr("Tokens"),
        tr("Price a million ({currency})").format(currency=currency.symbol),
        tr("Cost ({currency})").format(currency=currency.symbol),
        tr("Unrounded cost (USD)"),
    )
    for line in quote.lines:
        charge = line.charge
        rate = currency.rate(charge.price)
        yield charge.kind.label, charge.tokens, f"{rate:f}", f"{line.cost.amount:f}", f"{charge.dollars:f}"
    yield tr("Total"), "", "", f"{quote.total.amount:f}", f"{quote.dollars:f}"


def _section_rows(quote: Quote, shares: list[SectionShare]) -> Iterator[_Row]:
    cost_title = tr("Cost to send ({currency})").format(currency=quote.tariff.currency.symbol)
    yield tr("Section"), tr("Depth"), tr("Tokens"), tr("Share"), cost_title, tr("Included")
    for each in shares:
        title = each.section.shown_title
        included = tr("yes") if each.sent else tr("no")
        yield title, each.section.depth, each.tokens, each.share, f"{each.cost.amount:f}", included
    if quote.rest_of_input_cost.nonzero:
        yield tr("The rest of the input"), 0, "", "", f"{quote.rest_of_input_cost.amount:f}", tr("yes")
