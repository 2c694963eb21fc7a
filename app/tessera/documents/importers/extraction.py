"""What every importer fills in."""

import zipfile
from collections.abc import Callable
from typing import BinaryIO

from tessera.documents.text_format import normalise_newlines
from tessera.errors import TesseraError
from tessera.language import tr
from tessera.tokenizing.spelling import without_lone_surrogates

_UNPACKED_LIMIT = 500_000_000
_NOT_TEXT = (
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".bmp",
    ".tif",
    ".tiff",
    ".emf",
    ".wmf",
    ".svg",
    ".webp",
    ".ttf",
    ".otf",
    ".woff",
    ".mp3",
    ".mp4",
)


class Extraction:
    """Paragraphs of text. A heading gets Markdown's #, so that it survives editing and saving."""

    def __init__(self, name: str, progress: Callable[[float], object]) -> None:
        self.name, self.progress = name, progress
        self.paragraphs: list[str] = []
        self.left_out: dict[str, None] = {}

    def add(self, text: str, heading: int = 0) -> None:
        if text.strip():
            self.paragraphs.append(
                f"{'#' * min(heading, 6)} {' '.join(text.split())}"
                if heading
                else text.strip("\n").rstrip(" \t")
            )

    def omit(self, what: str) -> None:
        self.left_out[what] = None

    def text(self) -> str:
        return without_lone_surrogates(normalise_newlines("\n\n".join(self.paragraphs)))

    def refusal(self, message: str) -> TesseraError:
        """The error for a whole sentence that has the placeholder {file}."""
        return TesseraError(message.format(file=self.name))

    def open_archive(self, stream: BinaryIO) -> zipfile.ZipFile:
        """The sizes are checked before anything is unpacked, and zipfile holds each part to its size."""
        archive = zipfile.ZipFile(stream)
        if any(part.flag_bits & 1 for part in archive.infolist()):
            raise self.password_refusal()
        if (
            sum(
                part.file_size for part in archive.infolist() if not part.filename.lower().endswith(_NOT_TEXT)
            )
            > _UNPACKED_LIMIT
        ):
            raise self.refusal(tr("{file} unpacks to more than the limit of 500 MB of text."))
        return archive

    def read_part(self, archive: zipfile.ZipFile, name: str) -> bytes:
        if archive.getinfo(name).file_size > _UNPACKED_LIMIT:
            raise self.refusal(tr("{file} unpacks to more than the limit of 500 MB of text."))
        return archive.read(name)

    def password_refusal(self) -> TesseraError:
        return self.refusal(tr("{file} is protected by a password. Save a copy without one, and open that."))
