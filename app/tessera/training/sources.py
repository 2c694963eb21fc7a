"""Where a corpus comes from, the ready-made ones, and the way from a source to a history."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from tessera.documents.folders import files_in
from tessera.documents.limits import MEGABYTE, STREAM_LIMIT
from tessera.documents.reading import stream_text
from tessera.documents.reading_options import AS_USUAL, ReadingOptions
from tessera.documents.remarks import Remarks
from tessera.errors import TesseraError
from tessera.language import tr
from tessera.storage.samples import book, rest_of_declaration
from tessera.training.corpus import Corpus, WordCounter
from tessera.training.history import History
from tessera.training.options import Options, Split, Units, require_member
from tessera.training.progress import ProgressCallback, TrainingPhase, TrainingProgress, ignore_progress
from tessera.training.trainer import train

_CHUNK = 1 << 20
_PATHS_NAMED = 3


class Source(NamedTuple):
    text: str = ""
    # Words with their counts.
    table: tuple[tuple[str, int], ...] = ()
    paths: tuple[Path, ...] = ()
    reading: ReadingOptions = AS_USUAL

    def files(self, remarks: Remarks | None = None) -> list[Path]:
        return [file for path in self.paths for file in files_in(path, remarks)]

    def size(self) -> int:
        """Characters of text, or bytes of files."""
        in_table = sum(len(word) * count for word, count in self.table)
        on_disk = sum(file.stat().st_size for file in self.files() if file.exists())
        return len(self.text) + in_table + on_disk


class Recipe(NamedTuple):
    """A source with the options that suit it."""

    source: Source
    options: Options


class Outcome(NamedTuple):
    history: History
    remarks: Remarks


class Preset(StrEnum):
    """The ready-made corpora: two long texts, and four examples that can be worked by hand."""

    BOOK = "book"
    LANGUAGES = "languages"
    BAJO = "bajo"
    HUG = "hug"
    LOW = "low"
    CAT = "cat"


def preset(name: Preset) -> Recipe:
    require_member(name, Preset)
    match name:
        case Preset.BOOK:
            return Recipe(Source(book()), Options(merges=2000))
        case Preset.LANGUAGES:
            return Recipe(Source(rest_of_declaration()), Options(merges=3000))
        case Preset.BAJO:
            return _worked_table({"bajo": 3}, merges=10)
        case Preset.HUG:
            return _worked_table({"hug": 10, "pug": 5, "hugs": 5}, merges=2)
        case Preset.LOW:
            return _worked_table({"low": 5, "lower": 2, "newest": 6, "widest": 3}, merges=5)
        case Preset.CAT:
            options = Options(units=Units.CHARACTERS, split=Split.MARKER, merges=10)
            return Recipe(Source("the little cat played under the warm sun"), options)


def _worked_table(counts: dict[str, int], merges: int) -> Recipe:
    options = Options(units=Units.CHARACTERS, split=Split.WHITESPACE, merges=merges)
    return Recipe(Source(table=tuple(counts.items())), options)


def train_source(source: Source, options: Options, report: ProgressCallback = ignore_progress) -> Outcome:
    """Read a source and train on it, in this process.

    A file in a folder that cannot be read is skipped and named; a file given by name must be readable.
    """
    corpus, remarks = _read_corpus(source, options, report)
    return Outcome(train(corpus, options, report), remarks)


def _read_corpus(source: Source, options: Options, report: ProgressCallback) -> tuple[Corpus, Remarks]:
    size = max(1, source.size())
    if source.paths and size > STREAM_LIMIT:
        message = tr("The corpus is over the limit of {limit} MB.")
        raise TesseraError(message.format(limit=STREAM_LIMIT // MEGABYTE))
    read = 0

    def reported(chunks: Iterable[str]) -> Iterator[str]:
        nonlocal read
        for chunk in chunks:
            report(TrainingProgress(TrainingPhase.READING, min(1, read / size)))
            read += len(chunk)
            yield chunk

    counter = WordCounter(options)
    counter.add_text(reported(_in_chunks(source.text)))
    for word, count in source.table:
        counter.add_word(word, count)
    remarks = Remarks()
    for file in source.files(remarks):
        try:
            counter.add_text(reported(stream_text(file, source.reading, remarks)))
        except TesseraError as error:
            if file in source.paths:
                raise
            remarks.skipped.append(str(error))
    try:
        return counter.corpus(), remarks
    except TesseraError as error:
        raise TesseraError(_with_context(str(error), source, remarks.skipped)) from error


def _in_chunks(text: str) -> Iterator[str]:
    for start in range(0, len(text), _CHUNK):
        yield text[start : start + _CHUNK]


def _with_context(problem: str, source: Source, skipped: list[str]) -> str:
    """A problem with the whole corpus, between the names of its files and why the first was skipped."""
    if skipped:
        problem = f"{problem} {skipped[0]}"
    if not source.paths:
        return problem
    names = ", ".join(map(str, source.paths[:_PATHS_NAMED]))
    return tr("{files}: {problem}").format(files=names, problem=problem)
