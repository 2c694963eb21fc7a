"""Reading what the arguments name, and printing."""

from __future__ import annotations

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tessera.documents.reading import read_document, stream_text, stream_text_from
from tessera.errors import TesseraError, file_errors
from tessera.language import tr
from tessera.services import Services
from tessera.tokenizing import DEFAULT_TOKENIZER
from tessera.tokenizing.protocol import Tokenizer

if TYPE_CHECKING:  # most commands need no prices
    from tessera.pricing.prices import PriceTable

STANDARD_INPUT = "-"
_COLUMN_GAP = "  "


def display_name(file: str) -> str:
    return tr("standard input") if file == STANDARD_INPUT else file


def read_chunks(file: str, arguments: Namespace) -> Iterator[str]:
    """The text of a file, a folder or standard input, as --encoding and --skip-notes ask."""
    if file == STANDARD_INPUT:
        chunks = _standard_input(arguments.encoding)
    elif os.path.isdir(file):
        document = read_document(Path(file), encoding=arguments.encoding)
        print_skipped(document.skipped)
        chunks = iter([document.text])
    else:
        chunks = stream_text(Path(file), encoding=arguments.encoding)
    if arguments.skip_notes:
        return iter([_without_notes("".join(chunks))])
    return chunks


def _standard_input(encoding: str | None) -> Iterator[str]:
    if sys.stdin is None:
        raise TesseraError(tr("Cannot read standard input: it is closed."))
    with file_errors(tr("Cannot read standard input: {cause}.")):
        yield from stream_text_from(sys.stdin.buffer, display_name(STANDARD_INPUT), encoding=encoding)


def _without_notes(text: str) -> str:
    from tessera.documents.clean_ups import notes_to_self
    from tessera.indexing.positions import apply_edits

    return apply_edits(text, notes_to_self(text))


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


def print_skipped(problems: Iterable[str]) -> None:
    for problem in problems:
        print_problem(tr("skipped: {problem}").format(problem=problem))


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = map(str.ljust, row, widths)
        print(_COLUMN_GAP.join(padded).rstrip())
