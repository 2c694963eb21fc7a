"""Reading what the arguments name, and printing."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from tessera.documents.reading import stream_text, stream_text_from
from tessera.tokenizing.bundled import DEFAULT_TOKENIZER
from tessera.tokenizing.protocol import Tokenizer
from tessera.workflows.services import Services


def display_name(file: str) -> str:
    return "standard input" if file == "-" else file


def read_chunks(file: str, arguments: Namespace) -> Iterator[str]:
    if file == "-":
        return stream_text_from(sys.stdin.buffer, display_name(file), encoding=arguments.encoding)
    return stream_text(Path(file), encoding=arguments.encoding)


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
