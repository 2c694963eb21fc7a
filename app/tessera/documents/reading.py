"""Open a file, a folder or a project as the text that is counted."""

import contextlib
import io
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import msgspec

from tessera.documents.folders import binder_of, files_in
from tessera.documents.importing import import_file, import_project, kind_of
from tessera.documents.limits import MEGABYTE, STREAM_LIMIT, too_large
from tessera.documents.manuscript import Manuscript, joined
from tessera.documents.origin import Origin
from tessera.documents.reading_options import AS_USUAL, ReadingOptions
from tessera.documents.remarks import Remarks
from tessera.documents.stamps import stamp_of
from tessera.documents.text_format import (
    decode_chunks,
    decode_raw,
    encode_text,
    format_of,
    format_of_stream,
    normalise_newlines,
    usual_newline,
)
from tessera.errors import TesseraError, reading_errors
from tessera.language import tr
from tessera.storage.digests import digest

ReportProgress = Callable[[float], object]


def _quietly(_: float) -> None:
    pass


def read_document(
    path: Path, options: ReadingOptions = AS_USUAL, progress: ReportProgress = _quietly
) -> Manuscript:
    """The whole of it."""
    stamp = stamp_of(path)  # first, so that a change during the reading shows
    if binder := binder_of(path):
        document = import_project(binder, options, progress)
    elif os.path.isdir(path):
        document = _read_folder(path, options, progress)
    else:
        document = _read_file(path, options, progress)
    return replace(document, origin=replace(document.origin, path=path, stamp=stamp))


def read_document_again(
    path: Path, options: ReadingOptions, remembered: str | None, progress: ReportProgress
) -> Manuscript:
    """Read a file that was open before, in the `remembered` encoding.

    That replaces only a guess: another program may since have converted the file.
    """
    document = read_document(path, options, progress)
    if remembered and document.remarks.guesses:
        with contextlib.suppress(TesseraError):
            return read_document(path, options._replace(encoding=remembered, only_for_guesses=True))
    return document


def require_as_whole(document: Manuscript, remarks_before: Remarks) -> None:
    """Refuse a new version that may be half written: an empty one, or one with a newly unreadable file."""
    for problem in document.remarks.skipped:
        if problem not in remarks_before.skipped:
            raise TesseraError(problem)
    if not document.text:
        raise TesseraError(tr("{file} is empty.").format(file=document.origin.path))


def read_stream(stream: BinaryIO, name: str, options: ReadingOptions = AS_USUAL) -> Manuscript:
    """Like `read_document`, for standard input."""
    return _read_opened(_seekable(stream, name), name, options, _quietly)


def stream_text(
    path: Path, options: ReadingOptions = AS_USUAL, remarks: Remarks | None = None
) -> Iterator[str]:
    """The same text as `read_document` gives, in chunks, for files too large to hold."""
    remarks = remarks or Remarks()
    if os.path.isdir(path) or binder_of(path):
        document = read_document(path, options)
        remarks.add(document.remarks)
        yield document.text
        return
    with _opened(path) as stream:
        yield from stream_text_from(stream, str(path), options, remarks)


def stream_text_from(
    stream: BinaryIO, name: str, options: ReadingOptions = AS_USUAL, remarks: Remarks | None = None
) -> Iterator[str]:
    remarks = remarks or Remarks()
    stream = _seekable(stream, name)
    if kind := kind_of(stream, name):
        document = import_file(stream, name, kind, options._replace(limit=STREAM_LIMIT), _quietly)
        remarks.add(document.remarks)
        yield document.text
        return
    text_format = format_of_stream(stream, name, options)
    remarks.note_format(name, text_format)
    yield from decode_chunks(stream, text_format)


def _read_file(path: Path, options: ReadingOptions, progress: ReportProgress) -> Manuscript:
    with _opened(path) as stream:
        return _read_opened(stream, str(path), options, progress)


def _read_opened(
    stream: BinaryIO, name: str, options: ReadingOptions, progress: ReportProgress
) -> Manuscript:
    if kind := kind_of(stream, name):
        return import_file(stream, name, kind, options, progress)
    if stream.seek(0, os.SEEK_END) > options.limit:
        raise too_large(name, options.limit)
    stream.seek(0)
    return _from_text_file(name, stream.read(), options)


def _from_text_file(name: str, data: bytes, options: ReadingOptions) -> Manuscript:
    text_format = format_of(data, name, options)
    raw = decode_raw(data, text_format)
    text = normalise_newlines(raw)
    text_format = msgspec.structs.replace(text_format, newline=usual_newline(raw))
    # UTF-8 whose line endings needed no change always comes back the same, so that is not tried.
    plain = text is raw and text_format.encoding == "utf-8"
    reproducible = plain or encode_text(text, text_format, name) == data
    original = None if reproducible else data
    document = Manuscript(text, Origin(None, text_format, digest(data), original))
    document.remarks.note_format(name, text_format)
    return document


def _read_folder(folder: Path, options: ReadingOptions, progress: ReportProgress) -> Manuscript:
    remarks = Remarks()
    paths = files_in(folder, remarks)
    files = {}
    size = 0
    for number, path in enumerate(paths):
        progress(number / len(paths))
        try:
            document = read_document(path, options)
        except TesseraError as error:
            remarks.skipped.append(str(error))
            continue
        files[path.relative_to(folder).as_posix()] = document
        remarks.add(document.remarks)
        size += len(document.text)
        if size > options.limit:
            raise too_large(folder, options.limit)
    if not files:
        refusal = tr("No file in {folder} could be read.").format(folder=folder)
        raise TesseraError(f"{refusal} {remarks.skipped[0]}")
    return replace(joined(files), remarks=remarks)


def _seekable(stream: BinaryIO, name: str) -> BinaryIO:
    return stream if stream.seekable() else _buffered(stream, name)


def _buffered(stream: BinaryIO, name: str) -> BinaryIO:
    """A copy in memory of a stream that can be read only once, such as a pipe."""
    buffer = io.BytesIO()
    while chunk := stream.read(MEGABYTE):
        buffer.write(chunk)
        if buffer.tell() > STREAM_LIMIT:
            raise too_large(name, STREAM_LIMIT)
    buffer.seek(0)
    return buffer


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    with reading_errors(path), path.open("rb") as stream:
        status = os.fstat(stream.fileno())
        if status.st_size > STREAM_LIMIT:
            raise too_large(path, STREAM_LIMIT)
        if stat.S_ISREG(status.st_mode):
            yield stream
        else:
            yield _buffered(stream, str(path))
