"""Rich Text, through striprtf. A first pass rescues the footnotes and text boxes that it would drop."""

import re
from dataclasses import dataclass, replace

from striprtf.striprtf import rtf_to_text

from tessera.documents.importers.extraction import Extraction
from tessera.language import tr

_TOKEN = re.compile(r"\\([a-zA-Z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_HEADING_STYLE = re.compile(r"\{\\s(\d++)[^{};]*(?:\{[^{}]*\}[^{};]*)?heading (\d);", re.IGNORECASE)
_DROPPED = {"annotation", "pict", "object", "fldinst", "shprslt", "stylesheet"}
_HEADING_MARK = 0xFDE0  # plus the level: code points that no text uses


def _describe(name: str) -> str:
    """What to tell the user was left out. Empty if nobody would miss it."""
    return {
        "annotation": tr("comments"),
        "pict": tr("pictures"),
        "object": tr("embedded objects"),
    }.get(name, "")


@dataclass
class _Group:
    into: list[str] | None
    deleted: bool = False


def _rearranged(source: str, out: Extraction) -> str:
    """The same RTF without deleted text, with its notes moved to the end and its headings marked."""
    body: list[str] = []
    notes: list[str] = []
    styles = dict(_HEADING_STYLE.findall(source))
    groups = [_Group(body)]
    position = 0
    while token := _TOKEN.match(source, position):
        position, word, value, group = token.end(), token[1], token[2], groups[-1]
        written = token[0]
        if written == "{":
            groups.append(replace(group))
        elif written == "}":
            groups.pop()
            if len(groups) <= 1:
                return "".join([*body, r"\par ", *notes, "}"])
            if group.into is not groups[-1].into:  # this group was moved or dropped, but its brace was not
                _write(groups[-1], "}")
                written = r"\par}"
        elif word == "bin":
            position, written = position + max(0, int(value or 0)), ""
        elif word in _DROPPED:
            group.into = None
            if _describe(word):
                out.omit(_describe(word))
        elif word in ("footnote", "shptxt") and group.into is body:
            group.into, written = notes, "{"
        elif word in ("deleted", "plain"):
            group.deleted = word == "deleted" and value != "0"
            if group.deleted:
                out.omit(tr("deleted text"))
        elif group.deleted:
            written = ""
        elif word in ("cell", "nestcell"):
            written = r"\tab "
        elif (word == "outlinelevel" and int(value or 9) < 6) or (word == "s" and value in styles):
            level = int(styles[value]) if word == "s" else int(value) + 1
            written = rf"{{\uc0\u{_HEADING_MARK + level} }}"
        _write(group, written)
    raise out.refusal(tr("{file} is cut short: the end of the document is missing."))


def _write(group: _Group, text: str) -> None:
    if group.into is not None:
        group.into.append(text)


def read_rtf(data: bytes, out: Extraction) -> None:
    source = _rearranged(data.decode("latin-1").lstrip("\xef\xbb\xbf \r\n"), out)
    out.progress(0.4)
    escaped = re.sub("[\x80-\xff]", lambda char: f"\\'{ord(char[0]):02x}", source)
    text = rtf_to_text(escaped, errors="replace")  # type: ignore[no-untyped-call]
    # It gives characters beyond U+FFFF as their two halves.
    for line in text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").split("\n"):
        marks = re.findall("[\ufde1-\ufde9]", line)
        out.add(re.sub("[\ufde1-\ufde9]", "", line), ord(marks[-1]) - _HEADING_MARK if marks else 0)
