"""Recognise a file by its content and hand it to its importer."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from tessera.documents.limits import too_large
from tessera.documents.manuscript import Manuscript
from tessera.documents.reading_options import ReadingOptions
from tessera.errors import CancelledError, TesseraError
from tessera.language import tr

if TYPE_CHECKING:
    from tessera.documents.importers.extraction import Extraction


class FileKind(Enum):
    """What a file is, if it is not plain text."""

    ZIP = auto()
    PDF = auto()
    RTF = auto()
    # Microsoft's old container, which holds a .doc, or a .docx that has a password.
    OLE = auto()
    PICTURE = auto()
    HTML = auto()


_SIGNATURES = {
    FileKind.ZIP: rb"PK\x03\x04",
    FileKind.PDF: rb"(\xef\xbb\xbf)?\s*%PDF-\d",
    FileKind.RTF: rb"(\xef\xbb\xbf)?\s*\{\\rtf",
    FileKind.OLE: rb"\xd0\xcf\x11\xe0",
    FileKind.PICTURE: (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP"
        rb"|BM....\x00{4}|....ftyp(heic|avif|mif1)"
    ),
}
_SIGNATURE_BYTES = 64
_SUFFIXES_WITH_A_SIGNATURE = ("docx", "odt", "epub", "pdf")
_HTML_SUFFIXES = ("html", "htm", "xhtml")


def kind_of(stream: BinaryIO, name: str) -> FileKind | None:
    """A file's kind, or None for plain text. HTML goes by its name, so markup in a .txt stays as it is."""
    head = stream.read(_SIGNATURE_BYTES)
    stream.seek(0)
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return kind
    _, _, suffix = name.lower().rpartition(".")
    if suffix in _SUFFIXES_WITH_A_SIGNATURE:
        if not head:
            raise TesseraError(tr("{file} is empty.").format(file=name))
        message = tr("{file} is damaged, or is not really a .{suffix} file.")
        raise TesseraError(message.format(file=name, suffix=suffix))
    return FileKind.HTML if suffix in _HTML_SUFFIXES else None


def import_file(
    stream: BinaryIO,
    name: str,
    kind: FileKind,
    options: ReadingOptions,
    progress: Callable[[float], object],
) -> Manuscript:
    return _imported(partial(_dispatch, stream, kind), name, options, progress)


def import_project(binder: Path, options: ReadingOptions, progress: Callable[[float], object]) -> Manuscript:
    from tessera.documents.importers.scrivener import read_project

    return _imported(partial(read_project, binder), str(binder.parent), options, progress)


def _imported(
    read: "Callable[[Extraction], None]",
    name: str,
    options: ReadingOptions,
    progress: Callable[[float], object],
) -> Manuscript:
    from tessera.documents.importers.composing import compose
    from tessera.documents.importers.extraction import Extraction

    out = Extraction(name, options, progress)
    try:
        read(out)
        manuscript = compose(out)
    except (TesseraError, CancelledError):
        raise
    except MemoryError:
        out.body.blocks.clear()
        raise out.refusal(tr("There is not enough memory to read {file}.")) from None
    except RecursionError:
        raise out.refusal(tr("{file} has too many things nested inside one another to be read.")) from None
    except Exception as error:  # each library has its own ways to fail on a broken file
        raise out.refusal(
            tr("{file} is damaged or cut short, so it cannot be read. Try saving it again.")
        ) from error
    if len(manuscript.text) > options.limit:
        raise too_large(name, options.limit)
    return manuscript


def _dispatch(stream: BinaryIO, kind: FileKind, out: "Extraction") -> None:
    match kind:
        case FileKind.PICTURE:
            raise out.refusal(tr("{file} is a picture, not text. Run text recognition (OCR) on it first."))
        case FileKind.OLE:
            if "EncryptedPackage".encode("utf-16-le") in stream.read():
                raise out.password_refusal()
            raise out.refusal(tr("{file} is in the old Word format (.doc). Save it as .docx, and open that."))
        case FileKind.PDF:
            from tessera.documents.importers.pdf.reader import read_pdf

            read_pdf(stream.read(), out)
        case FileKind.RTF:
            from tessera.documents.importers.rtf.reader import read_rtf

            read_rtf(stream.read(), out, out.body)
        case FileKind.HTML:
            from tessera.documents.importers.html.reader import read_html

            read_html(stream.read(), out)
        case FileKind.ZIP:
            _read_archive(stream, out)


def _read_archive(stream: BinaryIO, out: "Extraction") -> None:
    from tessera.documents.importers.archives import Archive

    archive = Archive(stream, out)
    if any(name.startswith("word/") for name in archive.names):
        from tessera.documents.importers.docx.reader import read_docx

        read_docx(archive, out)
    elif "META-INF/container.xml" in archive.names:
        from tessera.documents.importers.epub import read_epub

        read_epub(archive, out)
    elif "content.xml" in archive.names:
        from tessera.documents.importers.odt.reader import read_odt

        read_odt(archive, out)
    elif "encrypted-package" in archive.names:
        raise out.password_refusal()
    else:
        raise out.refusal(tr("{file} is an archive, but not a .docx, .odt or .epub document."))
