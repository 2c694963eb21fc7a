"""cost and split."""

from argparse import Namespace
from pathlib import Path

from tessera.cli.console import prices_in_use, print_json, print_table
from tessera.cli.counting import chosen_method, count_files, structure_of
from tessera.cli.inputs import STANDARD_INPUT, Inputs
from tessera.errors import TesseraError
from tessera.language import tr, tr_plural
from tessera.pricing.methods import method_for
from tessera.quoting.part_files import save_parts
from tessera.quoting.plan import Plan
from tessera.quoting.quote import Quote, Tariff, quote_for
from tessera.quoting.requests import RequestSize
from tessera.quoting.splitting import split_text
from tessera.services import Services
from tessera.storage.settings import ReplyKind
from tessera.tokenizing.counters import count


def cost(arguments: Namespace, services: Services) -> int:
    """The files are streamed, not held as a manuscript, so that they can be of any size."""
    table = prices_in_use(services)
    model = table.model(arguments.model)
    plan = _plan(arguments)
    counter = services.counters.of(method_for(model), allow_special=plan.allow_special)
    inputs = Inputs(arguments)
    counts, problems = count_files(arguments.files, inputs, counter)
    if not counts:
        return 1
    size = RequestSize(instructions=count(counter, [plan.instructions]), text=sum(counts.values()))
    quote = quote_for(plan, Tariff(model, table), [size])
    if arguments.json:
        print_json(_as_json(quote) | {"notes": _notes(quote) + inputs.notes_for_json(), "errors": problems})
    else:
        _print_quote(quote)
        inputs.print_notes()
    return 1 if problems else 0


def split(arguments: Namespace, services: Services) -> int:
    [file] = arguments.files
    counter = services.counters.of(chosen_method(arguments, services), allow_special=arguments.allow_special)
    inputs = Inputs(arguments)
    structure = structure_of(file, inputs, services)
    draft = structure.draft(Plan(skip_notes=arguments.skip_notes))
    if not draft.text:
        raise TesseraError(tr("{file} is empty, so there is nothing to split.").format(file=file))
    parts = split_text(draft.text, arguments.max_tokens, counter, structure.chapter_starts(draft))
    stem = "part" if file == STANDARD_INPUT else Path(file).resolve().stem
    paths = save_parts([part.text for part in parts], Path(arguments.out), stem)
    saved = list(zip(paths, parts, strict=True))
    if arguments.json:
        listed = [{"path": str(path), "tokens": part.tokens, "ends_at": part.ends_at} for path, part in saved]
        print_json({"parts": listed, "notes": inputs.notes_for_json()})
    else:
        print_table([(path, _tokens(part.tokens)) for path, part in saved])
        inputs.print_notes()
    return 0


def _tokens(number: int) -> str:
    return tr_plural("{count:,} token", "{count:,} tokens", number).format(count=number)


def _plan(arguments: Namespace) -> Plan:
    return Plan(
        skip_notes=arguments.skip_notes,
        allow_special=arguments.allow_special,
        instructions=arguments.instructions,
        reply=ReplyKind.CUSTOM,
        reply_tokens=arguments.reply_tokens,
        passes=arguments.passes,
        turns=arguments.turns,
        follow_up=arguments.follow_up_tokens,
        cached=arguments.cached,
        batch=arguments.batch,
        budget=arguments.budget,
    )


def _notes(quote: Quote) -> list[str]:
    return [quote.method.explanation, *quote.warnings, *quote.small_print]


def _as_json(quote: Quote) -> dict[str, object]:
    lines = [
        {
            "kind": line.charge.kind,
            "tokens": line.charge.tokens,
            "usd_per_million": float(line.charge.price),
            "cost_usd": float(line.charge.dollars),
        }
        for line in quote.lines
    ]
    return {
        "model": quote.model.name,
        "input_tokens": quote.input_tokens,
        "reply_tokens": quote.reply_tokens,
        "cost_usd": float(quote.dollars),
        "fits": quote.fit.fits,
        "over_by": quote.fit.over,
        "reply_fits": quote.fit.reply_fits,
        "accuracy": quote.method.accuracy,
        "tokenizer": quote.method.name,
        "prices_date": str(quote.tariff.table.date),
        "lines": lines,
    }


def _print_quote(quote: Quote) -> None:
    rows = [(line.charge.kind.label, line.arithmetic, line.cost) for line in quote.lines]
    rows.append((tr("Total"), f"{quote.model.name}, {quote.method.accuracy.label}", quote.total))
    print_table(rows)
    print(quote.verdict, *_notes(quote), sep="\n")
