"""Word documents, through mammoth's HTML: its raw-text call would drop the footnotes."""

import re
import zipfile
from typing import BinaryIO

import mammoth

from tessera.documents.importers.extraction import Extraction
from tessera.documents.importers.html_text import read_markup
from tessera.language import tr

# Only headings matter here, and mammoth tries every rule of its own long map on every run of text.
_STYLES = "\n".join(
    ["p[style-name='Title'] => h1:fresh"]
    + [
        f"p{style} => h{n}:fresh"
        for n in range(1, 7)
        for style in (f".Heading{n}", f"[style-name='Heading {n}']")
    ]
)


def read_docx(stream: BinaryIO, archive: zipfile.ZipFile, out: Extraction) -> None:
    parts_left_out = {
        r"word/(header|footer)\d*\.xml": tr("page headers and footers"),
        r"word/media/.+": tr("pictures"),
    }
    for pattern, what in parts_left_out.items():
        if any(re.fullmatch(pattern, name) for name in archive.namelist()):
            out.omit(what)
    if "word/document.xml" in archive.namelist():
        body = out.read_part(archive, "word/document.xml")
        for mark, what in (
            (b"<w:delText", tr("deleted text")),
            (b"<w:commentReference", tr("comments")),
            (b"<m:oMath", tr("equations")),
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
