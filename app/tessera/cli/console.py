"""Reading what the arguments name, and printing."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from tessera.documents.clean_ups import notes_to_self
from tessera.documents.reading import read_document, stream_text, stream_text_from
from tessera.errors import TesseraError, reading_errors
from tessera.indexing.positions import apply_edits
from tessera.pricing.prices import PriceTable
from tessera.services import Services
from tessera.tokenizing.bundled import DEFAULT_TOKENIZER
from tessera.tokenizing.protocol import Tokenizer


def display_name(file: str) -> str:
    return "standard input" if file == "-" else file


def _standard_input(encoding: str | None) -> Iterator[str]:
    name = display_name("-")
    if sys.stdin is None:
        raise TesseraError(f"Cannot read {name}: it is closed.")
    with reading_errors(name):
        yield from stream_text_from(sys.stdin.buffer, name, encoding=encoding)


def read_chunks(file: str, arguments: Namespace) -> Iterator[str]:
    if file == "-":
        chunks = _standard_input(arguments.encoding)
    elif os.path.isdir(file):
        document = read_document(Path(file), encoding=arguments.encoding)
        for problem in document.skipped:
            print_problem(f"skipped: {problem}")
        chunks = iter([document.text])
    else:
        chunks = stream_text(Path(file), encoding=arguments.encoding)
    if arguments.skip_notes:
        text = "".join(chunks)
        return iter([apply_edits(text, notes_to_self(text))])
    return chunks


def prices_in_use(services: Services) -> PriceTable:
    """Whatever could not be used of the user's price files is named on standard error."""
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
        print("  ".join(map(str.ljust, row, widths)).rstrip())
