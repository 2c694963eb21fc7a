"""Counting the files that the arguments name, for the commands that share it."""

import os
from argparse import Namespace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tessera.cli.console import chosen_tokenizer, prices_in_use
from tessera.cli.inputs import STANDARD_INPUT, Inputs
from tessera.documents.folders import project_or_file
from tessera.documents.manuscript import joined
from tessera.errors import TesseraError
from tessera.pricing.methods import Method, method_for
from tessera.quoting.spread import Spread, count_with_each, peers_of, spread_of
from tessera.services import Services
from tessera.tokenizing import DEFAULT_TOKENIZER

if TYPE_CHECKING:  # most commands need no outline
    from tessera.quoting.structure import Structure


def chosen_method(arguments: Namespace, services: Services) -> Method:
    if arguments.model:
        return method_for(prices_in_use(services).model(arguments.model))
    chosen_tokenizer(arguments, services)  # loaded here, where --pattern is known
    return Method(arguments.tokenizer or DEFAULT_TOKENIZER)


class CountedFiles(NamedTuple):
    # By the file's name.
    tokens: dict[str, int]
    spread: Spread | None

    @property
    def total(self) -> int:
        return sum(self.tokens.values())


def count_files(
    arguments: Namespace, inputs: Inputs, method: Method, services: Services, opening: str = ""
) -> CountedFiles:
    """Each readable file by itself, as a stream. The `opening` is counted with the first."""
    counters = [services.counters.of(method, allow_special=arguments.allow_special)]
    counters += peers_of(method, services.counters, allow_special=arguments.allow_special)
    tokens: dict[str, int] = {}
    totals = [0] * len(counters)
    for file in inputs.each_file(arguments.files):
        try:
            counts = count_with_each(counters, chain([] if tokens else [opening], inputs.chunks(file)))
        except TesseraError as error:
            inputs.give_up_on(error)
            continue
        tokens[file] = tokens.get(file, 0) + counts[0]
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
    return CountedFiles(tokens, spread_of(totals) if len(counters) > 1 else None)


def structure_of_all(files: list[str], inputs: Inputs, services: Services) -> "Structure | None":
    """Several are joined, as a folder's are. None if none could be read."""
    from tessera.quoting.structure import Structure

    if len(files) == 1:
        structure = structure_of(files[0], inputs, services)
        inputs.problems += structure.manuscript.remarks.skipped
        return structure
    manuscripts = {}
    for file in inputs.each_file(files):
        title = file if Path(file).name in manuscripts else Path(file).name
        try:
            manuscripts[title] = inputs.manuscript(file)
        except TesseraError as error:
            inputs.give_up_on(error)
    return Structure(joined(manuscripts)) if manuscripts else None


def structure_of(file: str, inputs: Inputs, services: Services) -> "Structure":
    """With any corrections that were made to its outline in the window."""
    from tessera.quoting.structure import Structure

    manuscript = inputs.manuscript(file)
    if file == STANDARD_INPUT:
        return Structure(manuscript)
    return Structure(manuscript, services.corrections.of(project_or_file(Path(os.path.realpath(file)))))
