"""Recognise a file by its content and hand it to its importer."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING, BinaryIO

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


def extract(
    stream: BinaryIO, name: str, kind: FileKind, encoding: str | None, progress: Callable[[float], object]
) -> "Extraction":
    from tessera.documents.importers.extraction import Extraction

    out = Extraction(name, progress)
    try:
        _dispatch(stream, kind, encoding, out)
    except (TesseraError, CancelledError, MemoryError):
        raise
    except Exception as error:  # each library has its own ways to fail on a broken file
        raise out.refusal(
            tr("{file} is damaged or cut short, so it cannot be read. Try saving it again.")
        ) from error
    return out


def _dispatch(stream: BinaryIO, kind: FileKind, encoding: str | None, out: "Extraction") -> None:
    match kind:
        case FileKind.PICTURE:
            raise out.refusal(tr("{file} is a picture, not text. Run text recognition (OCR) on it first."))
        case FileKind.OLE:
            if "EncryptedPackage".encode("utf-16-le") in stream.read():
                raise out.password_refusal()
            raise out.refusal(tr("{file} is in the old Word format (.doc). Save it as .docx, and open that."))
        case FileKind.PDF:
            from tessera.documents.importers.pdf import read_pdf

            read_pdf(stream, out)
        case FileKind.RTF:
            from tessera.documents.importers.rtf import read_rtf

            read_rtf(stream.read(), out)
        case FileKind.HTML:
            from tessera.documents.importers.html_text import read_html

            read_html(stream.read(), out, encoding)
        case FileKind.ZIP:
            _read_archive(stream, out)


def _read_archive(stream: BinaryIO, out: "Extraction") -> None:
    with out.open_archive(stream) as archive:
        names = archive.namelist()
        if any(name.startswith("word/") for name in names):
            from tessera.documents.importers.docx import read_docx

            read_docx(stream, archive, out)
        elif "META-INF/container.xml" in names:
            from tessera.documents.importers.epub import read_epub

            read_epub(archive, out)
        elif "content.xml" in names:
            from tessera.documents.importers.odt import read_odt

            read_odt(archive, out)
        elif "encrypted-package" in names:
            raise out.password_refusal()
        else:
            raise out.refusal(tr("{file} is an archive, but not a .docx, .odt or .epub document."))
