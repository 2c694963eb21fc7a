"""Counting the files that the arguments name, for the commands that share it."""

import os
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from tessera.cli.console import chosen_tokenizer, prices_in_use, print_problem
from tessera.cli.inputs import STANDARD_INPUT, Inputs
from tessera.documents.folders import project_or_file
from tessera.errors import TesseraError
from tessera.pricing.methods import Method, method_for
from tessera.services import Services
from tessera.tokenizing import DEFAULT_TOKENIZER
from tessera.tokenizing.counters import Counter, count

if TYPE_CHECKING:  # most commands need no outline
    from tessera.quoting.structure import Structure


def chosen_method(arguments: Namespace, services: Services) -> Method:
    if arguments.model:
        return method_for(prices_in_use(services).model(arguments.model))
    chosen_tokenizer(arguments, services)  # loaded here, where --pattern is known
    return Method(arguments.tokenizer or DEFAULT_TOKENIZER)


def count_files(names: list[str], inputs: Inputs, counter: Counter) -> tuple[dict[str, int], list[str]]:
    """Each readable file's count, and a message for each of the others."""
    counts: dict[str, int] = {}
    problems = []
    for file in inputs.each_file(names):
        try:
            counts[file] = counts.get(file, 0) + count(counter, inputs.chunks(file))
        except TesseraError as error:
            print_problem(error)
            problems.append(str(error))
    return counts, problems


def structure_of(file: str, inputs: Inputs, services: Services) -> "Structure":
    """With any corrections that were made to its outline in the window."""
    from tessera.quoting.structure import Structure

    manuscript = inputs.manuscript(file)
    if file == STANDARD_INPUT:
        return Structure(manuscript)
    return Structure(manuscript, services.corrections.of(project_or_file(Path(os.path.realpath(file)))))
