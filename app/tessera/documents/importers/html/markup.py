"""From a page's bytes to the tree that a browser would build."""

import re

from selectolax.lexbor import LexborHTMLParser

from tessera.documents.importers.extraction import Extraction
from tessera.documents.text_format import decode_raw, format_of
from tessera.language import tr

_VOID_TAGS = "area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr"
_SELF_CLOSING = re.compile(rf"<(?!(?:{_VOID_TAGS})\b)([\w:-]++)([^<>]*+)(?<=/)>")
_XHTML = re.compile(r"<\?xml|xmlns=")
# The parser's time grows with the square of the depth, and nothing closes these by implication.
_CONTAINER = re.compile(r"(?i)<(/?)(?:div|ul|ol|dl|blockquote|section|article|aside|center|figure|nav)[\s>]")
_DEEPEST = 3000
_NEVER_CLOSED = re.compile(r"<[a-zA-Z][^<>]*+\Z")


def parse_page(data: bytes, out: Extraction, *, is_xhtml: bool = False) -> LexborHTMLParser:
    text_format = format_of(data, out.name, out.options)
    out.remarks.note_format(out.name, text_format)
    markup = decode_raw(data, text_format)
    if is_xhtml or _XHTML.search(markup, 0, 1000):
        # To an HTML parser, <title/> opens a title that swallows the page.
        markup = _SELF_CLOSING.sub(lambda tag: f"<{tag[1]}{tag[2][:-1]}></{tag[1]}>", markup)
    _check_depth(markup, out)
    if markup.rfind("<!--") > markup.rfind("-->") or _NEVER_CLOSED.match(markup, max(0, markup.rfind("<"))):
        out.remarks.leave_out(tr("what follows a tag or comment that is never closed"))
    return LexborHTMLParser(markup)


def _check_depth(markup: str, out: Extraction) -> None:
    depth = 0
    for tag in _CONTAINER.finditer(markup):
        depth = max(0, depth - 1) if tag[1] else depth + 1
        if depth > _DEEPEST:
            raise out.refusal(tr("{file} is over the limit of 3,000 tags inside each other."))
