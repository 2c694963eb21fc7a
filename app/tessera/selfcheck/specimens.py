"""The smallest documents of each format, for the self-test."""

import io
import zipfile
from collections.abc import Mapping

_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_OPEN_DOCUMENT = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in (("office", "office"), ("text", "text"), ("table", "table"), ("draw", "drawing"))
)


def archive(parts: Mapping[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return buffer.getvalue()


def docx(body: str, footnotes: str = "") -> bytes:
    return archive(
        {
            "word/document.xml": f"<w:document {_WORD}><w:body>{body}</w:body></w:document>",
            "word/footnotes.xml": f"<w:footnotes {_WORD}>{footnotes}</w:footnotes>",
        }
    )


def odt(body: str) -> bytes:
    content = f"<office:body><office:text>{body}</office:text></office:body>"
    return archive({"content.xml": f"<office:document {_OPEN_DOCUMENT}>{content}</office:document>"})


def epub(*pages: str) -> bytes:
    """The pages are stored in the reverse of their reading order."""
    items = "".join(f'<item id="p{n}" href="p%20{n}.xhtml"/>' for n in range(len(pages)))
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(pages)))
    return archive(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
            "book/a.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"book/p {n}.xhtml": page for n, page in reversed(list(enumerate(pages)))},
        }
    )


def pdf(*lines: str) -> bytes:
    """In the lines, \\1 is the ffi ligature."""
    text = "BT /F 12 Tf 14 TL 50 700 Td " + "".join(f"({line}) Tj T* " for line in lines) + "ET"
    font = "/Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[1/uniFB03]>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 "
        f"R/Resources<</Font<</F<<{font}>>>>>>>>",
        f"<</Length {len(text)}>>\nstream\n{text}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def saying(text: str) -> dict[str, bytes]:
    return {
        "docx": docx(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"),
        "odt": odt(f"<text:p>{text}</text:p>"),
        "epub": epub(f"<p>{text}</p>"),
        "pdf": pdf(text),
        "rtf": rf"{{\rtf1\ansi {text}\par}}".encode(),
        "html": f"<p>{text}</p>".encode(),
    }
