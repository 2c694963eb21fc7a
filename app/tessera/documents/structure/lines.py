"""The lines that are short enough to be titles, and what stands around them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tessera.documents.structure.markdown import Stretch
from tessera.indexing.positions import Offset

LONGEST_TITLE = 300
# How far to look for the words before or after a line.
_REACH = 200
# A line of wrapped prose is at least this long.
_WRAPPED = 45
_SHORT_LINE = re.compile(rf"(?m)^.{{1,{LONGEST_TITLE}}}+$")
_SCENE_BREAK = re.compile(
    r"(?:\\?[*~•·_=+#◆◇●○■□✦❖§–—―-][ \t\xa0]*+){3,}|(?:\\?[*#][ \t]*+){1,2}|[⁂§❦❧◆◇✦❖※]"
)
_ENDS_A_SENTENCE = re.compile(r"(?m)\w[.!?…。！？][\"'”’»」*_)]*[ \t]*$")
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
    for line in _SHORT_LINE.finditer(text):
        start, end = line.span()
        while stretch and stretch[1] <= start:
            stretch = next(stretches, None)
        if not (stretch and stretch[0] <= start) and (words := line[0].strip()):
            yield TextLine(words, Offset(start), Offset(end))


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
    before = words_before(text, start)
    is_unfinished = before[-1:].islower() or before.endswith(",")
    if not is_unfinished:
        return False
    _, _, line_before = before.rpartition("\n")
    is_directly_below = text[max(0, start - 2) : start - 1].strip() != ""
    if is_directly_below and len(line_before) >= _WRAPPED and text[end + 1 : end + 2].strip():
        return len(line_before) < _REACH // 2 and end - start >= _WRAPPED
    return len(line_before) >= _WRAPPED and words_after(text, end)[:1].islower()
