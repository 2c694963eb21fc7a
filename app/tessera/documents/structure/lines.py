"""The lines that are short enough to be titles, and what stands around them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tessera.documents.structure.markdown import Stretch
from tessera.indexing.positions import Offset

LONGEST_TITLE = 300
# How far to look for the words before or after a line.
_REACH = 200
# The full lines of wrapped prose have a length between these two.
SHORTEST_WRAPPED = 45
LONGEST_WRAPPED = 100
_SCENE_BREAK = re.compile(
    r"(?:\\?[*~•·_=+#◆◇●○■□✦❖§–—―-][ \t\xa0]*+){3,}|(?:\\?[*#][ \t]*+){1,2}|[⁂§❦❧◆◇✦❖※]"
)
_ENDS_A_SENTENCE = re.compile(r"(?m)\w[.!?…。！？][\"'”’»」*_)]*[ \t]*$")
_TABLE_RULE = re.compile(r"[-=]{3} +[-=]{3}|\+[-=]{3}")
_COLUMN_GAP = re.compile(r"\S {3,}\S")
_NOT_SPACE = re.compile(r"\S")


class TextLine(NamedTuple):
    # Without the white space at its ends.
    text: str
    start: Offset
    end: Offset


def short_lines(text: str, passed_over: Sequence[Stretch]) -> Iterator[TextLine]:
    """`passed_over` is in order."""
    stretches = iter(passed_over)
    stretch = next(stretches, None)
    for start, end in _short_spans(text):
        while stretch and stretch[1] <= start:
            stretch = next(stretches, None)
        is_passed_over = stretch is not None and stretch[0] <= start
        words = text[start:end].strip()
        if words and not is_passed_over:
            yield TextLine(words, Offset(start), Offset(end))


def _short_spans(text: str) -> Iterator[tuple[int, int]]:
    """A pattern would try each character of the long lines, which are most of a book."""
    start = 0
    while start < len(text):
        end = text.find("\n", start)
        if end < 0:
            end = len(text)
        if 0 < end - start <= LONGEST_TITLE:
            yield start, end
        start = end + 1


def line_at(text: str, offset: Offset) -> TextLine:
    start = text.rfind("\n", 0, offset) + 1
    end = text.find("\n", offset)
    if end < 0:
        end = len(text)
    return TextLine(text[start:end].strip(), Offset(start), Offset(end))


def line_after(text: str, offset: Offset) -> TextLine | None:
    """The next line that is not blank."""
    letter = _NOT_SPACE.search(text, offset)
    return line_at(text, Offset(letter.start())) if letter else None


def is_scene_break(line: str) -> bool:
    return bool(_SCENE_BREAK.fullmatch(line))


def is_table_rule(text: str, line: TextLine) -> bool:
    """Dashes that touch a table's row."""
    if line.text.strip("-=+ "):
        return False
    rows = line_above(text, line.start) + "\n" + line_below(text, line.end)
    if _TABLE_RULE.search(line.text):
        return not rows.isspace()
    return bool(_COLUMN_GAP.search(rows))


def line_above(text: str, start: int) -> str:
    """The end of the line directly above. It is empty where there is a gap."""
    above = text[max(0, start - _REACH) : max(0, start - 1)]
    return above.rpartition("\n")[2].strip()


def line_below(text: str, end: int) -> str:
    """The start of the line directly below. It is empty where there is a gap."""
    below = text[end + 1 : end + _REACH]
    return below.partition("\n")[0].strip()


def is_blank(text: str, start: int, end: int) -> bool:
    return not _NOT_SPACE.search(text, start, end)


def has_prose(text: str, start: int, end: int) -> bool:
    """Whether some line in a stretch ends as a sentence does."""
    return bool(_ENDS_A_SENTENCE.search(text, start, end))


def words_before(text: str, start: int) -> str:
    return text[max(0, start - _REACH) : start].rstrip()


def words_after(text: str, end: int) -> str:
    return text[end : end + _REACH].lstrip()


def interrupts_sentence(text: str, start: int, end: int) -> bool:
    """As a running head does, or a line of wrapped prose that happens to start like a title."""
    _, _, line_before = words_before(text, start).rpartition("\n")
    is_unfinished = line_before[-1:].islower() or line_before.endswith(",")
    if not is_unfinished or len(line_before) < SHORTEST_WRAPPED:
        return False
    if line_above(text, start) and line_below(text, end):
        return len(line_before) < LONGEST_WRAPPED and end - start >= SHORTEST_WRAPPED
    return words_after(text, end)[:1].islower()
