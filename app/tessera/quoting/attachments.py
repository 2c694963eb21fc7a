"""Reference files that go with every request."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tessera.documents.clean_ups import notes
from tessera.documents.manuscript import Manuscript
from tessera.documents.reading import read_document
from tessera.documents.reading_options import ReadingOptions
from tessera.documents.stamps import MISSING, Stamp, stamp_of
from tessera.errors import TesseraError
from tessera.indexing.positions import apply_edits
from tessera.language import tr


class Attachment(NamedTuple):
    path: Path
    manuscript: Manuscript
    stamp: Stamp = MISSING
    # Why it could not be read. It is then left out.
    problem: str = ""
    has_notes: bool = False

    @property
    def warning(self) -> str:
        """Why some of its words may be missing or garbled."""
        return self.problem or (" ".join(self.remarks) if self.manuscript.remarks.are_doubts else "")

    @property
    def remarks(self) -> list[str]:
        return self.manuscript.remarks.sentences(tr("If letters look wrong, save the file as UTF-8."))

    def as_sent(self, *, skip_notes: bool) -> str:
        """Between tags that name it, so that instructions can refer to it."""
        if self.problem:
            return ""
        text = self.manuscript.text
        if skip_notes:
            text = apply_edits(text, notes(text, self.manuscript.file_starts))
        name = self.path.name.replace('"', "'")
        body = text.strip("\n")
        return f'<file name="{name}">\n{body}\n</file>\n\n'


class AttachmentShelf:
    """Reads a file again only when it has changed. It is for one thread at a time."""

    def __init__(self) -> None:
        self._read: dict[tuple[str, ReadingOptions], Attachment] = {}

    def take(self, paths: Sequence[str], options: ReadingOptions) -> list[Attachment]:
        self._read = {(path, options): self._current(path, options) for path in paths}
        return list(self._read.values())

    def _current(self, name: str, options: ReadingOptions) -> Attachment:
        path = Path(name)
        stamp = stamp_of(path)
        known = self._read.get((name, options))
        if known and known.stamp == stamp:
            return known
        try:
            manuscript = read_document(path, options)
        except TesseraError as error:
            if stamp == MISSING:
                problem = tr("The attached {file} was moved or deleted, so it is left out.")
            else:
                problem = tr("The attached {file} is left out. {cause}")
            return Attachment(path, Manuscript(""), stamp, problem.format(file=path.name, cause=error))
        return Attachment(
            path, manuscript, stamp, has_notes=any(notes(manuscript.text, manuscript.file_starts))
        )
