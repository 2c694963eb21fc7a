"""Open a file as the text that is counted."""

import contextlib
import io
import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from tessera.documents.importing import extract, kind_of
from tessera.documents.origin import Origin
from tessera.documents.text_format import (
    decode_chunks,
    decode_raw,
    detect_encoding,
    encode_text,
    normalise_newlines,
    usual_newline,
)
from tessera.errors import TesseraError, reading_errors
from tessera.indexing.positions import Offset
from tessera.language import tr
from tessera.storage.digests import digest

MEGABYTE = 1_000_000
EDITOR_LIMIT = 50 * MEGABYTE
STREAM_LIMIT = 500 * MEGABYTE
_TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".text")
_IMPORTED_SUFFIXES = (".docx", ".odt", ".rtf", ".pdf", ".epub", ".html", ".htm", ".xhtml", ".doc")
DOCUMENT_SUFFIXES = _TEXT_SUFFIXES + _IMPORTED_SUFFIXES
# Hidden files, and the lock files that Word leaves beside an open document.
_IGNORED_PREFIXES = (".", "~$")


@dataclass(frozen=True)
class Manuscript:
    text: str
    origin: Origin = field(default_factory=Origin)
    # What an importer did not take, such as "comments".
    left_out: tuple[str, ...] = ()
    # For a folder: a message for each file that could not be read, and where each of the others starts.
    skipped: tuple[str, ...] = ()
    files: tuple[tuple[str, Offset], ...] = ()


def _quietly(_: float) -> None:
    pass


def too_large(name: object, limit: int) -> TesseraError:
    if limit == EDITOR_LIMIT:
        message = tr("{file} is over the limit of {limit} MB for the editor. Open it in parts.")
    else:
        message = tr("{file} is over the limit of {limit} MB.")
    return TesseraError(message.format(file=name, limit=limit // MEGABYTE))


def is_imported_format(path: Path) -> bool:
    return path.suffix.lower() in _IMPORTED_SUFFIXES


def files_in(path: Path) -> list[Path]:
    """A file, or a folder's documents in the order that a person would put them: 2 before 10."""
    if not os.path.isdir(path):
        return [path]
    with reading_errors(path):
        files = [file for file in path.rglob("*") if _is_document(file, folder=path)]
    if not files:
        raise TesseraError(tr("{folder} holds no documents that Tessera reads.").format(folder=path))
    return sorted(files, key=_natural_order)


def _is_document(file: Path, folder: Path) -> bool:
    if any(part.startswith(_IGNORED_PREFIXES) for part in file.relative_to(folder).parts):
        return False
    return file.suffix.lower() in DOCUMENT_SUFFIXES and file.is_file()


def _natural_order(file: Path) -> list[str | int]:
    """A key in which each run of digits counts as a number."""
    parts = re.split(r"(\d+)", str(file).casefold())
    return [int(part) if part.isdecimal() else part for part in parts]


def read_document(
    path: Path, *, encoding: str | None = None, progress: Callable[[float], object] = _quietly
) -> Manuscript:
    """The whole of a file or a folder, for the editor."""
    if os.path.isdir(path):
        return _read_folder(path, encoding, progress)
    with _opened(path, STREAM_LIMIT) as stream:
        if kind := kind_of(stream, str(path)):
            extraction = extract(stream, str(path), kind, encoding, progress)
            text = extraction.text()
            if len(text) > EDITOR_LIMIT:
                raise too_large(path, EDITOR_LIMIT)
            return Manuscript(text, Origin(path, imported=True), left_out=tuple(extraction.left_out))
        size = stream.seek(0, os.SEEK_END)
        if size > EDITOR_LIMIT:
            raise too_large(path, EDITOR_LIMIT)
        stream.seek(0)
        data = stream.read()
    return _from_text_file(path, data, encoding)


def _from_text_file(path: Path, data: bytes, encoding: str | None) -> Manuscript:
    text_format = detect_encoding(io.BytesIO(data), str(path), encoding)
    raw = decode_raw(data, text_format)
    text = normalise_newlines(raw)
    text_format = replace(text_format, newline=usual_newline(raw))
    # UTF-8 whose line endings needed no change always comes back the same, so that is not tried.
    plain = text is raw and text_format.encoding == "utf-8"
    reproducible = plain or encode_text(text, text_format, path.name) == data
    original = None if reproducible else data
    return Manuscript(text, Origin(path, text_format, digest(data), original))


def read_document_again(
    path: Path, encoding: str | None, remembered: str | None, progress: Callable[[float], object]
) -> Manuscript:
    """Read a file that was open before, in the `remembered` encoding.

    That replaces only a guess: another program may since have converted the file.
    """
    document = read_document(path, encoding=encoding, progress=progress)
    if remembered and document.origin.text_format.guessed:
        with contextlib.suppress(TesseraError):
            return read_document(path, encoding=remembered)
    return document


def _read_folder(folder: Path, encoding: str | None, progress: Callable[[float], object]) -> Manuscript:
    """A folder's documents as one text, with a blank line between them."""
    paths = files_in(folder)
    texts = []
    files = []
    skipped = []
    left_out: dict[str, None] = {}
    size = 0
    for number, path in enumerate(paths):
        progress(number / len(paths))
        try:
            document = read_document(path, encoding=encoding)
        except TesseraError as error:
            skipped.append(str(error))
            continue
        files.append((path.relative_to(folder).as_posix(), Offset(size)))
        texts.append(document.text.rstrip("\n") + "\n\n")
        left_out |= dict.fromkeys(document.left_out)
        size += len(texts[-1])
        if size > EDITOR_LIMIT:
            raise too_large(folder, EDITOR_LIMIT)
    if not texts:
        refusal = tr("No file in {folder} could be read.").format(folder=folder)
        raise TesseraError(f"{refusal} {skipped[0]}")
    return Manuscript(
        text="".join(texts).removesuffix("\n"),
        origin=Origin(folder, imported=True),
        left_out=tuple(left_out),
        skipped=tuple(skipped),
        files=tuple(files),
    )


def stream_text(path: Path, *, encoding: str | None = None) -> Iterator[str]:
    """The same text as `read_document` gives for a file, in chunks, for files too large to hold."""
    with _opened(path, STREAM_LIMIT) as stream:
        yield from stream_text_from(stream, str(path), encoding=encoding)


def stream_text_from(stream: BinaryIO, name: str, *, encoding: str | None = None) -> Iterator[str]:
    if not stream.seekable():
        stream = _buffered(stream, name, STREAM_LIMIT)
    if kind := kind_of(stream, name):
        yield extract(stream, name, kind, encoding, _quietly).text()
    else:
        yield from decode_chunks(stream, detect_encoding(stream, name, encoding))


def _buffered(stream: BinaryIO, name: str, limit: int) -> BinaryIO:
    """A copy in memory of a stream that can be read only once, such as a pipe."""
    buffer = io.BytesIO()
    while chunk := stream.read(MEGABYTE):
        buffer.write(chunk)
        if buffer.tell() > limit:
            raise too_large(name, limit)
    buffer.seek(0)
    return buffer


@contextmanager
def _opened(path: Path, limit: int) -> Iterator[BinaryIO]:
    with reading_errors(path), path.open("rb") as stream:
        status = os.fstat(stream.fileno())
        if status.st_size > limit:
            raise too_large(path, limit)
        if stat.S_ISREG(status.st_mode):
            yield stream
        else:
            yield _buffered(stream, str(path), limit)
