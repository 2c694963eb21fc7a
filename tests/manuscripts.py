"""Documents for tests and benchmarks, in the XML that word processors write."""

import io
from html import escape
from itertools import cycle

from tessera.documents.outline import outline
from tessera.documents.reading import read_stream
from tessera.documents.reading_options import ReadingOptions
from tessera.selfcheck.specimens import archive, docx

WORD_NAMESPACES = " ".join(
    f'xmlns:{prefix}="{address}"'
    for prefix, address in {
        "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
        "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
        "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
        "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
        "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
        "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
        "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
        "v": "urn:schemas-microsoft-com:vml",
        "o": "urn:schemas-microsoft-com:office:office",
    }.items()
)
OPEN_DOCUMENT_NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {
        "office": "office",
        "text": "text",
        "table": "table",
        "draw": "drawing",
        "style": "style",
        "fo": "xsl-fo-compatible",
        "svg": "svg-compatible",
    }.items()
)
PROSE = " ".join(["The tide went out and left the boats on the mud, and nobody came to look at them."] * 4)
_FONT = '<w:rFonts w:ascii="Garamond" w:hAnsi="Garamond"/>'
# What years of editing leave behind: runs that differ in little or nothing.
EDITED_LOOKS = (
    f'{_FONT}<w:sz w:val="24"/><w:szCs w:val="24"/><w:lang w:val="en-US"/>',
    f'{_FONT}<w:color w:val="000000"/><w:sz w:val="24"/><w:szCs w:val="24"/>',
    f'{_FONT}<w:i/><w:iCs/><w:sz w:val="24"/><w:szCs w:val="24"/>',
)


def run(text, properties=""):
    look = f"<w:rPr>{properties}</w:rPr>" if properties else ""
    return f'<w:r>{look}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(content, properties="", style=None):
    """`content` is plain text, or the XML of some runs."""
    if style:
        properties = f'<w:pStyle w:val="{style}"/>{properties}'
    runs = content if content.startswith("<") or not content else run(content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def word_file(body, **parts):
    """A .docx. Each other part goes by the name of its file, such as `styles` or `header1`."""
    files = {"word/document.xml": f"<w:document {WORD_NAMESPACES}><w:body>{body}</w:body></w:document>"}
    for name, content in parts.items():
        files[f"word/{name}.xml"] = f"<w:{name} {WORD_NAMESPACES}>{content}</w:{name}>"
    return archive(files)


def open_document(body, styles="", pages=""):
    """An .odt, with its named styles and its page styles."""
    text = f"<office:body><office:text>{body}</office:text></office:body>"
    shared = f"<office:styles>{styles}</office:styles><office:master-styles>{pages}</office:master-styles>"
    root = f"office:document {OPEN_DOCUMENT_NAMESPACES}"
    return archive(
        {
            "content.xml": f"<{root}>{text}</office:document>",
            "styles.xml": f"<{root}>{shared}</office:document>",
        }
    )


def book_docx(text, words=120_000):
    """The start of a book whose chapters' titles begin with CHAPTER."""
    return docx("".join(_paragraph_of(line, run(line)) for line in _lines_of(text, words)))


def edited_docx(text, words=120_000, looks=EDITED_LOOKS):
    """The same, with a formatted run for every eight words."""
    next_looks = cycle(looks)
    paragraphs = []
    for line in _lines_of(text, words):
        own_words = line.split()
        eights = (" ".join(own_words[start : start + 8]) for start in range(0, len(own_words), 8))
        runs = [run(f"{eight} ", next(next_looks)) for eight in eights]
        paragraphs.append(_paragraph_of(line, "".join(runs)))
    return word_file("".join(paragraphs))


def _paragraph_of(line, runs):
    return paragraph(runs, style="Heading1" if line.startswith("CHAPTER") else None)


def _lines_of(text, words):
    """The text starts again if it is too short."""
    for line in cycle(filter(str.strip, text.split("\n"))):
        yield line
        words -= len(line.split())
        if words <= 0:
            return


def read_as(name, data, *, keep_emphasis=False):
    """The manuscript in a file with this name and these bytes."""
    return read_stream(io.BytesIO(data), name, ReadingOptions(keep_emphasis=keep_emphasis))


def paragraphs_of(manuscript):
    return manuscript.text.split("\n\n")


def titles_of(manuscript, kind="chapter"):
    return [section.title for section in outline(manuscript) if section.kind == kind]
