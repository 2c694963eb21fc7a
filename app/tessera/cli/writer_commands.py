"""cost and split."""

from argparse import Namespace
from pathlib import Path

from tessera.cli.console import prices_in_use, print_json, print_table, read_chunks
from tessera.cli.text_commands import chosen_method, count_files
from tessera.errors import TesseraError
from tessera.pricing.estimates import NOT_COUNTED, Job, estimate
from tessera.pricing.money import Currency
from tessera.quoting.counting import method_for
from tessera.services import Services


def cost(arguments: Namespace, services: Services) -> int:
    from tessera.quoting.reports import LINE_NAMES, fit_sentence

    model, date = prices_in_use(services).model(arguments.model), services.prices.date
    method = method_for(model)
    counts, problems = count_files(arguments, services, method.counter)
    if not counts:
        return 1
    job = Job(
        sum(counts.values()),
        services.counters.count(method.counter, [arguments.instructions]),
        arguments.reply_tokens,
        arguments.passes,
        arguments.turns,
        arguments.follow_up_tokens,
        arguments.cached,
        arguments.batch,
        arguments.budget,
    )
    result, money = estimate(model, job), Currency()
    notes = [method.explanation, NOT_COUNTED]
    notes += [f"Past {result.cliff:,} input tokens, the whole request pays a higher rate."] * bool(
        result.cliff
    )
    notes += [
        f"The reply is longer than this model's limit of {model.max_output or 0:,} tokens."
    ] * result.reply_too_long
    notes += ["This model has no batch rate."] * (job.batch and not model.batch_rates)
    notes += [f"Prices are as of {date}" + (", which is old." if services.prices.is_old() else ".")]
    if arguments.json:
        lines = [
            {
                "kind": line.kind,
                "tokens": line.tokens,
                "usd_per_million": float(line.price),
                "cost_usd": float(line.cost),
            }
            for line in result.lines
        ]
        print_json(
            {
                "model": model.name,
                "input_tokens": job.input_at(0),
                "reply_tokens": job.reply,
                "cost_usd": float(result.total),
                "fits": not result.over,
                "over_by": result.over,
                "reply_fits": not result.reply_too_long,
                "accuracy": method.accuracy,
                "tokenizer": method.counter,
                "prices_date": str(date),
                "lines": lines,
                "notes": notes,
                "errors": problems,
            }
        )
    else:
        rows = [
            (
                LINE_NAMES[line.kind],
                f"{line.tokens:,} × {money.format_rate(line.price)} a million",
                money.format(line.cost),
            )
            for line in result.lines
        ]
        print_table([*rows, ("Total", f"{model.name}, {method.accuracy}", money.format(result.total))])
        print(fit_sentence(result), *notes, sep="\n")
    return 1 if problems else 0


def split(arguments: Namespace, services: Services) -> int:
    from tessera.quoting.splitting import save_parts, split_text

    file, counter = arguments.files[0], chosen_method(arguments, services).counter
    text = "".join(read_chunks(file, arguments))
    if not text:
        raise TesseraError(f"{file} is empty, so there is nothing to split.")
    parts = split_text(text, arguments.max_tokens, services.counters, counter)
    paths = save_parts(parts, Path(arguments.out), "part" if file == "-" else Path(file).resolve().stem)
    if arguments.json:
        print_json(
            {
                "parts": [
                    {"path": str(path), "tokens": part.tokens, "ends_at": part.ends_at}
                    for path, part in zip(paths, parts, strict=True)
                ]
            }
        )
    else:
        print_table([(path, f"{part.tokens:,} tokens") for path, part in zip(paths, parts, strict=True)])
    return 0
