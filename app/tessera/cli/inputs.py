"""Reading the files that the arguments name, and owning up to what was left out of them."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tessera.cli.console import print_problem
from tessera.documents.folders import files_in
from tessera.documents.limits import STREAM_LIMIT
from tessera.documents.manuscript import Manuscript
from tessera.documents.reading import read_document, read_stream, stream_text, stream_text_from
from tessera.documents.reading_options import ReadingOptions
from tessera.documents.remarks import Remarks
from tessera.errors import TesseraError, file_errors
from tessera.language import tr
from tessera.quoting.plan import Plan

STANDARD_INPUT = "-"


def display_name(file: str) -> str:
    return tr("standard input") if file == STANDARD_INPUT else file


def stem_of(file: str) -> str:
    """For the names of files that are made from it."""
    return "part" if file == STANDARD_INPUT else Path(file).resolve().stem


class Inputs:
    """A file is a path, or "-". It is read as --encoding, --keep-emphasis and the --skip options ask."""

    def __init__(self, arguments: Namespace) -> None:
        self.remarks = Remarks()
        # A message for each file that could not be read.
        self.problems: list[str] = []
        self.plan = Plan(skip_notes=arguments.skip_notes, skip_headings=arguments.skip_headings)
        self.options = ReadingOptions(
            arguments.encoding, keep_emphasis=arguments.keep_emphasis, limit=STREAM_LIMIT
        )

    def each_file(self, names: list[str]) -> Iterator[str]:
        """A folder stands for its documents."""
        for name in names:
            if os.path.isdir(name):
                yield from map(str, files_in(Path(name), self.remarks))
            else:
                yield name

    def chunks(self, file: str) -> Iterator[str]:
        if self.plan.skip_notes or self.plan.skip_headings:
            from tessera.quoting.structure import Structure

            yield Structure(self.manuscript(file)).draft(self.plan).text
        elif file == STANDARD_INPUT:
            with _standard_input() as stream:
                yield from stream_text_from(stream, display_name(file), self.options, self.remarks)
        else:
            yield from stream_text(Path(file), self.options, self.remarks)

    def manuscript(self, file: str) -> Manuscript:
        """All of it, with its notes."""
        if file == STANDARD_INPUT:
            with _standard_input() as stream:
                manuscript = read_stream(stream, display_name(file), self.options)
        else:
            manuscript = read_document(Path(file), self.options)
        self.remarks.add(manuscript.remarks)
        return manuscript

    def give_up_on(self, error: TesseraError) -> None:
        """One of several files cannot be read. The command goes on with the others, and then fails."""
        print_problem(error)
        self.problems.append(str(error))

    def notes_for_json(self) -> list[str]:
        """A skipped file is a problem too, so it is also named on standard error."""
        self._print_skipped()
        return _sentences(self.remarks)

    def print_notes(self) -> None:
        self._print_skipped()
        for sentence in _sentences(self.remarks.without_skipped()):
            print_problem(sentence)

    def _print_skipped(self) -> None:
        for problem in self.remarks.skipped:
            print_problem(tr("skipped: {problem}").format(problem=problem))


def _sentences(remarks: Remarks) -> list[str]:
    return remarks.sentences(tr("If letters look wrong, name another with --encoding."))


@contextmanager
def _standard_input() -> Iterator[BinaryIO]:
    if sys.stdin is None:
        raise TesseraError(tr("Cannot read standard input: it is closed."))
    with file_errors(tr("Cannot read standard input: {cause}.")):
        yield sys.stdin.buffer
