"""HTML, as a browser would show it. The .docx and .epub importers come through here too."""

import codecs
import contextlib
import io
import re
from html.parser import HTMLParser

from tessera.documents.importers.extraction import Extraction
from tessera.documents.text_format import decode_raw, detect_encoding
from tessera.language import tr

_BLOCKS = frozenset(
    """address article aside blockquote body caption dd details div dl dt fieldset figcaption figure footer
    form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section summary
    table tr ul""".split()  # noqa: SIM905
)
_SKIPPED = {"script", "style", "del", "svg", "title", "template", "noscript", "rp"}
_VOID = {"br", "hr", "img", "input", "meta", "link", "wbr", "col", "area", "source", "embed", "base"}
_SPACES = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_DECLARED = re.compile(rb"""(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)


def _describe(name: str) -> str:
    """What to tell the user was left out. Empty if nobody would miss it."""
    return {
        "script": tr("scripts"),
        "style": tr("styles"),
        "del": tr("deleted text"),
        "svg": tr("pictures"),
    }.get(name, "")


class _HtmlReader(HTMLParser):
    def __init__(self, out: Extraction, keep_spaces: bool) -> None:
        super().__init__()
        self._out = out
        self._parts: list[str] = []
        self._has_text = False
        self._heading = self._cells = 0
        self._preformatted = int(keep_spaces)
        self._skipping: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipping:
            self._skipping += [tag] * (tag == self._skipping[0])
            return
        attributes = dict(attrs)
        hidden = "hidden" in attributes or re.search(r"display:\s*none", attributes.get("style") or "")
        back_link = re.match("#(foot|end)note-ref", attributes.get("href") or "")
        if (tag in _SKIPPED or hidden or back_link) and tag not in _VOID:
            self._skipping = [tag]
            if what := _describe(tag):
                self._out.omit(what)
            elif hidden and tag not in _SKIPPED:
                self._out.omit(tr("hidden text"))
        elif tag == "br":
            self._parts.append("\n")
        elif tag == "img":
            self._out.omit(tr("pictures"))
        elif tag in ("td", "th"):
            if self._has_text:
                self._parts.append("\t")
            self._cells = 1
        elif tag in _BLOCKS:
            self._break(tag)
            self._preformatted += tag == "pre"
            if re.fullmatch("h[1-6]", tag):
                self._heading = int(tag[1])
            elif tag == "hr":
                self._out.add("* * *")

    def handle_endtag(self, tag: str) -> None:
        if self._skipping:
            if tag == self._skipping[0]:
                self._skipping.pop()
        elif tag in _BLOCKS:
            self._break(tag)
            self._preformatted -= tag == "pre" and self._preformatted > 0
            self._heading = 0 if tag[0] == "h" else self._heading

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self._parts.append(data if self._preformatted else _SPACES.sub(" ", data))
            self._has_text = self._has_text or bool(data.strip())

    def handle_comment(self, data: str) -> None:
        self._out.omit(tr("comments"))

    def parse_html_declaration(self, i: int) -> int:
        """Older Pythons give up on the whole page at a <![ that they do not know."""
        try:
            return super().parse_html_declaration(i)
        except AssertionError:
            return self.parse_bogus_comment(i)

    def _break(self, tag: str) -> None:
        """A table's row is one line, unless its cells hold whole pages, as in old layouts."""
        if self._cells and tag == "p" and sum(map(len, self._parts)) < 400:
            self._parts.append(" ")
        else:
            self._cells = self._cells and tag not in ("tr", "table")
            self.flush()

    def flush(self) -> None:
        text, self._parts = "".join(self._parts), []
        self._has_text = False
        if self._cells or "\t" in text or not self._preformatted:
            text = re.sub(" *([\t\n]) *| {2,}", lambda gap: gap[1] or " ", text).strip(" ")
        self._out.add(text, self._heading)


def read_markup(markup: str, out: Extraction, *, keep_spaces: bool = False) -> None:
    reader = _HtmlReader(out, keep_spaces)
    reader.feed(markup)
    # A browser drops this too. Older Pythons try again at every later "<", in quadratic time.
    if re.match("<[a-zA-Z/!?]", reader.rawdata):
        out.omit(tr("what follows a tag or comment that is never closed"))
    else:
        reader.close()
    reader.flush()


def read_html(data: bytes, out: Extraction, encoding: str | None = None) -> None:
    """A declared encoding is believed only where the bytes themselves leave doubt."""
    text_format = detect_encoding(io.BytesIO(data), out.name, encoding)
    markup = decode_raw(data, text_format)
    if text_format.guessed and (declared := _DECLARED.search(data[:2048])):
        with contextlib.suppress(LookupError, UnicodeError):
            name = codecs.lookup(declared[1].decode()).name
            markup = data.decode("cp1252" if name in ("iso8859-1", "ascii") else name)
    read_markup(markup, out)
