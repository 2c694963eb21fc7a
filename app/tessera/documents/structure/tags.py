"""The tagged sections of a prompt, such as <rules> … </rules>."""

import re
from collections import Counter
from typing import NamedTuple

from tessera.documents.structure.markdown import holds_any
from tessera.indexing.positions import Offset

# An opening tag starts its line. A closing one can be anywhere.
_TAG = re.compile(
    r"(?m)^[ \t]{0,40}<(?P<opening>[^\W\d][\w.-]{0,60})(?:\s[^<>\n]{0,200})?(?<!/)>|</([\w.-]{1,61})>"
)
# These only lay out a Markdown text.
_HTML = re.compile(
    "(?i)a|b|big|blockquote|body|center|code|d[dlt]|del|details|div|em|figcaption|figure|font|h[1-6]|head|html"
    "|i|li|[ou]l|p|pre|s|script|small|span|strong|style|su[bp]|svg|table|tbody|t[dhr]|thead|u"
)


class TaggedStretch(NamedTuple):
    title: str
    start: Offset
    end: Offset


def tagged_stretches(text: str) -> list[TaggedStretch]:
    """Those that are closed, in the order of their starts. They nest and never overlap."""
    if not holds_any(text, "</"):
        return []
    stretches = []
    still_open: list[tuple[str, int]] = []
    times_open: Counter[str] = Counter()
    for tag in _TAG.finditer(text):
        opening, closing = tag.groups()
        if opening and not _HTML.fullmatch(opening):
            still_open.append((opening, tag.start()))
            times_open[opening] += 1
        while closing and times_open[closing]:
            name, start = still_open.pop()
            times_open[name] -= 1
            if name == closing:
                stretches.append(TaggedStretch(f"<{name}>", Offset(start), Offset(tag.end())))
                break
    return sorted(stretches, key=lambda stretch: stretch.start)
