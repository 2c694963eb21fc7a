"""Word documents, through mammoth's HTML: its raw-text call would drop the footnotes."""

import re
import zipfile
from typing import BinaryIO

import mammoth

from tessera.documents.importers.extraction import Extraction
from tessera.documents.importers.html_text import read_markup

# Only headings matter here, and mammoth tries every rule of its own long map on every run of text.
_STYLES = "\n".join(
    ["p[style-name='Title'] => h1:fresh"]
    + [
        f"p{style} => h{n}:fresh"
        for n in range(1, 7)
        for style in (f".Heading{n}", f"[style-name='Heading {n}']")
    ]
)
_PARTS_LEFT_OUT = {r"word/(header|footer)\d*\.xml": "page headers and footers", r"word/media/.+": "pictures"}


def read_docx(stream: BinaryIO, archive: zipfile.ZipFile, out: Extraction) -> None:
    for pattern, what in _PARTS_LEFT_OUT.items():
        if any(re.fullmatch(pattern, name) for name in archive.namelist()):
            out.omit(what)
    if "word/document.xml" in archive.namelist():
        body = out.read_part(archive, "word/document.xml")
        for mark, what in (
            (b"<w:delText", "deleted text"),
            (b"<w:commentReference", "comments"),
            (b"<m:oMath", "equations"),
        ):
            if mark in body:
                out.omit(what)

    def parsed(document: object) -> object:
        out.progress(0.7)
        return document

    converted = mammoth.convert_to_html(
        stream,
        style_map=_STYLES,
        include_default_style_map=False,
        include_embedded_style_map=False,
        convert_image=lambda _: [],
        transform_document=parsed,
    )
    out.progress(0.9)
    read_markup(converted.value, out, keep_spaces=True)
