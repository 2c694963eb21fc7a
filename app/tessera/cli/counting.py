"""Counting the files that the arguments name, for the commands that share it."""

import os
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from tessera.cli.console import chosen_tokenizer, prices_in_use, print_problem, read_chunks
from tessera.documents.reading import files_in
from tessera.errors import TesseraError
from tessera.pricing.methods import Method, method_for
from tessera.services import Services
from tessera.tokenizing import DEFAULT_TOKENIZER
from tessera.tokenizing.counters import Counter, count


def chosen_method(arguments: Namespace, services: Services) -> Method:
    if arguments.model:
        return method_for(prices_in_use(services).model(arguments.model))
    chosen_tokenizer(arguments, services)  # loaded here, where --pattern is known
    return Method(arguments.tokenizer or DEFAULT_TOKENIZER)


def count_files(arguments: Namespace, counter: Counter) -> tuple[dict[str, int], list[str]]:
    """Each readable file's count, and a message for each of the others."""
    counts: dict[str, int] = {}
    problems = []
    for file in _each_file(arguments.files):
        try:
            counts[file] = counts.get(file, 0) + count(counter, read_chunks(file, arguments))
        except TesseraError as error:
            print_problem(error)
            problems.append(str(error))
    return counts, problems


def _each_file(names: list[str]) -> Iterator[str]:
    for name in names:
        if os.path.isdir(name):
            yield from map(str, files_in(Path(name)))
        else:
            yield name
