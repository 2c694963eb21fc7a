"""Recognise a file by its content and hand it to its importer."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, BinaryIO

from tessera.errors import CancelledError, TesseraError

if TYPE_CHECKING:
    from tessera.documents.importers.extraction import Extraction

_SIGNATURES = {
    "zip": rb"PK\x03\x04",
    "pdf": rb"(\xef\xbb\xbf)?\s*%PDF-\d",
    "rtf": rb"(\xef\xbb\xbf)?\s*\{\\rtf",
    "ole": rb"\xd0\xcf\x11\xe0",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP"
    rb"|BM....\x00{4}|....ftyp(heic|avif|mif1)",
}


def kind_of(stream: BinaryIO, name: str) -> str:
    """Empty for plain text. HTML goes by its name, so that markup in a .txt file stays as it is."""
    head = stream.read(64)
    stream.seek(0)
    suffix = name.lower().rpartition(".")[2]
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return kind
    if suffix in ("docx", "odt", "epub", "pdf"):
        raise TesseraError(
            f"{name} is empty." if not head else f"{name} is damaged, or is not really a .{suffix} file."
        )
    return "html" if suffix in ("html", "htm", "xhtml") else ""


def extract(
    stream: BinaryIO, name: str, kind: str, encoding: str | None, progress: Callable[[float], object]
) -> "Extraction":
    from tessera.documents.importers.extraction import Extraction

    out = Extraction(name, progress)
    try:
        _dispatch(stream, kind, encoding, out)
    except (TesseraError, CancelledError, MemoryError):
        raise
    except Exception as error:  # each library has its own ways to fail on a broken file
        raise out.refusal("is damaged or cut short, so it cannot be read. Try saving it again.") from error
    return out


def _dispatch(stream: BinaryIO, kind: str, encoding: str | None, out: "Extraction") -> None:
    match kind:
        case "picture":
            raise out.refusal("is a picture, not text. Run text recognition (OCR) on it first.")
        case "ole":
            if "EncryptedPackage".encode("utf-16-le") in stream.read():
                raise out.password_refusal()
            raise out.refusal("is in the old Word format (.doc). Save it as .docx, and open that.")
        case "pdf":
            from tessera.documents.importers.pdf import read_pdf

            read_pdf(stream, out)
        case "rtf":
            from tessera.documents.importers.rtf import read_rtf

            read_rtf(stream.read(), out)
        case "html":
            from tessera.documents.importers.html_text import read_html

            read_html(stream.read(), out, encoding)
        case _:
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
            raise out.refusal("is an archive, but not a .docx, .odt or .epub document.")
