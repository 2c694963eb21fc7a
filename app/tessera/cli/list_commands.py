"""The commands that list what Tessera has."""

from argparse import Namespace

from tessera.cli.console import prices_in_use, print_json, print_table
from tessera.pricing.money import Currency
from tessera.quoting.counting import method_for
from tessera.services import Services


def tokenizers(arguments: Namespace, services: Services) -> int:
    entries = services.catalog.entries()
    if arguments.json:
        print_json([{"name": entry.name, "description": entry.description} for entry in entries])
    else:
        print_table([(entry.name, entry.description) for entry in entries])
    return 0


def models(arguments: Namespace, services: Services) -> int:
    table = prices_in_use(services)
    listed = [(model, method_for(model)) for model in table.models.values()]
    if arguments.json:
        print_json(
            [
                {
                    "name": model.name,
                    "provider": model.provider,
                    "tokenizer": method.counter,
                    "accuracy": method.accuracy,
                    "context_window": model.context,
                    "max_output_tokens": model.max_output,
                    "input_usd_per_million": float(model.rates.input.at(0)),
                    "output_usd_per_million": float(model.rates.output.at(0)),
                    "prices_date": str(table.date),
                }
                for model, method in listed
            ]
        )
        return 0
    price = Currency().format_rate
    rows = [
        (
            model.name,
            price(model.rates.input.at(0)),
            price(model.rates.output.at(0)),
            f"{model.context:,}",
            *method[:2],
        )
        for model, method in listed
    ]
    print_table([("Model", "Input", "Output", "Context", "Counted with", "Accuracy"), *rows])
    print(f"Prices are for a million tokens, as of {table.date}.")
    return 0
