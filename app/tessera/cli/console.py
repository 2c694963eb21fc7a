"""What the arguments choose, and printing."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tessera.services import Services
from tessera.tokenizing import DEFAULT_TOKENIZER
from tessera.tokenizing.protocol import Tokenizer

if TYPE_CHECKING:  # most commands need no prices
    from tessera.pricing.prices import PriceTable

_COLUMN_GAP = "  "


def prices_in_use(services: Services) -> PriceTable:
    """The price table. Whatever could not be used of the user's price files is named on standard error."""
    if problem := services.price_book.problem:
        print_problem(problem)
    return services.prices


def chosen_tokenizer(arguments: Namespace, services: Services) -> Tokenizer:
    return services.catalog.load(arguments.tokenizer or DEFAULT_TOKENIZER, arguments.pattern)


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_problem(message: object) -> None:
    print("tessera:", *str(message).splitlines(), file=sys.stderr)


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = map(str.ljust, row, widths)
        print(_COLUMN_GAP.join(padded).rstrip())
