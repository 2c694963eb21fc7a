"""The writer's corrections to outlines, kept for each file."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from tessera.documents.structure.lines import line_after, line_at
from tessera.documents.structure.rulings import Ruling, ruled_lines, rulings_for
from tessera.documents.structure.sections import SectionKind
from tessera.indexing.positions import Offset
from tessera.storage.schema import PathText
from tessera.storage.stored_file import StoredFile

_VERSION = 1


class _CorrectedOutline(msgspec.Struct):
    path: PathText
    corrections: list[Ruling] = []


class _CorrectedOutlines(msgspec.Struct):
    documents: list[_CorrectedOutline] = []


class CorrectionsFile:
    """It is read at each use, so that two running copies can share it."""

    def __init__(self, path: Path) -> None:
        self._file = StoredFile(path, _CorrectedOutlines, _VERSION)

    @property
    def problem(self) -> str:
        self._file.read()
        return self._file.problem

    def of(self, document: Path) -> tuple[Ruling, ...]:
        for stored in self._file.read().documents:
            if stored.path == str(document):
                return tuple(stored.corrections)
        return ()

    def store(self, document: Path, corrections: Sequence[Ruling]) -> None:
        documents = [each for each in self._file.read().documents if each.path != str(document)]
        if corrections:
            documents.append(_CorrectedOutline(str(document), list(corrections)))
        self._file.update(msgspec.to_builtins(_CorrectedOutlines(documents)))


def with_correction(
    text: str, corrections: Sequence[Ruling], offset: Offset, kind: SectionKind | None
) -> tuple[Ruling, ...]:
    """The line at an offset, or the next that is not blank, starts a section of this kind, or none."""
    line = line_after(text, line_at(text, offset).start)
    if line is None:
        return tuple(corrections)
    replaced = ruled_lines(text, corrections).get(line)
    kept = [ruling for ruling in corrections if ruling != replaced]
    return (*kept, *rulings_for(text, {line.start: kind}))
