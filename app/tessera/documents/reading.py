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
from tessera.storage.digests import digest

MEGABYTE = 1_000_000
EDITOR_LIMIT = 50 * MEGABYTE
STREAM_LIMIT = 500 * MEGABYTE
DOCUMENT_SUFFIXES = (
    ".txt",
    ".md",
    ".markdown",
    ".text",
    ".docx",
    ".odt",
    ".rtf",
    ".pdf",
    ".epub",
    ".html",
    ".htm",
    ".xhtml",
    ".doc",
)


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
    hint = " for the editor. Open it in parts" if limit == EDITOR_LIMIT else ""
    return TesseraError(f"{name} is over the limit of {limit // MEGABYTE} MB{hint}.")


def is_imported_format(path: Path) -> bool:
    return path.suffix.lower() in set(DOCUMENT_SUFFIXES) - {".txt", ".md", ".markdown", ".text"}


def files_in(path: Path) -> list[Path]:
    """A file, or a folder's documents in the order that a person would put them: 2 before 10."""
    if not os.path.isdir(path):
        return [path]
    with reading_errors(path):
        visible = (
            file
            for file in path.rglob("*")
            if not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        )
        files = [file for file in visible if file.suffix.lower() in DOCUMENT_SUFFIXES and file.is_file()]
    if not files:
        raise TesseraError(f"{path} holds no documents that Tessera reads.")
    return sorted(
        files,
        key=lambda file: [
            int(part) if n % 2 else part for n, part in enumerate(re.split(r"(\d+)", str(file).casefold()))
        ],
    )


def read_document(
    path: Path, *, encoding: str | None = None, progress: Callable[[float], object] = _quietly
) -> Manuscript:
    """The whole of a file or a folder, for the editor."""
    if os.path.isdir(path):
        return _read_folder(path, encoding, progress)
    with _opened(path, STREAM_LIMIT) as stream:
        if kind := kind_of(stream, str(path)):
            extraction = extract(stream, str(path), kind, encoding, progress)
            if len(text := extraction.text()) > EDITOR_LIMIT:
                raise too_large(path, EDITOR_LIMIT)
            return Manuscript(text, Origin(path, imported=True), tuple(extraction.left_out))
        if stream.seek(0, os.SEEK_END) > EDITOR_LIMIT:
            raise too_large(path, EDITOR_LIMIT)
        stream.seek(0)
        data = stream.read()
    text_format = detect_encoding(io.BytesIO(data), str(path), encoding)
    raw = decode_raw(data, text_format)
    text = normalise_newlines(raw)
    text_format = replace(text_format, newline=usual_newline(raw))
    plain = text is raw and text_format.encoding == "utf-8"
    reproducible = plain or encode_text(text, text_format, path.name) == data
    return Manuscript(text, Origin(path, text_format, digest(data), None if reproducible else data))


def read_document_again(
    path: Path, encoding: str | None, remembered: str | None, progress: Callable[[float], object]
) -> Manuscript:
    """A `remembered` encoding replaces only a guess: another program may since have converted the file."""
    document = read_document(path, encoding=encoding, progress=progress)
    if remembered and document.origin.text_format.guessed:
        with contextlib.suppress(TesseraError):
            return read_document(path, encoding=remembered)
    return document


def _read_folder(folder: Path, encoding: str | None, progress: Callable[[float], object]) -> Manuscript:
    paths, texts, files, skipped = files_in(folder), [], [], []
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
        raise TesseraError(f"No file in {folder} could be read. {skipped[0]}")
    return Manuscript(
        "".join(texts)[:-1], Origin(folder, imported=True), tuple(left_out), tuple(skipped), tuple(files)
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
    buffer = io.BytesIO()
    while chunk := stream.read(MEGABYTE):
        if buffer.write(chunk) and buffer.tell() > limit:
            raise too_large(name, limit)
    buffer.seek(0)
    return buffer


@contextmanager
def _opened(path: Path, limit: int) -> Iterator[BinaryIO]:
    with reading_errors(path), path.open("rb") as stream:
        status = os.fstat(stream.fileno())
        if status.st_size > limit:
            raise too_large(path, limit)
        yield stream if stat.S_ISREG(status.st_mode) else _buffered(stream, str(path), limit)
