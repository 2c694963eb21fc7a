"""The two ways to name a place in a text, and the conversion between them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple, NewType

from tessera.indexing.folds import FOLD, utf16_length

# A place in the editor: UTF-16 units of the text with its folds, as Qt counts.
Position = NewType("Position", int)
# A place in the text that is counted: characters, as Python counts.
Offset = NewType("Offset", int)

START = Position(0)

_TWO_UNITS = re.compile(f"{FOLD}|[\U00010000-\U0010ffff]")


class PositionMap:
    """Converts places in one version of the editor's text.

    The two counts drift apart only at a fold (two units, no character) and at a character beyond
    U+FFFF (two units, one character), so only the places after those are kept.
    """

    def __init__(self, shown: str) -> None:
        self._positions = [0]
        self._offsets = [0]
        if FOLD not in shown and utf16_length(shown) == len(shown):
            return
        done = 0
        for match in _TWO_UNITS.finditer(shown):
            ordinary = match.start() - done
            characters = 0 if match[0] == FOLD else 1
            self._positions.append(self._positions[-1] + ordinary + 2)
            self._offsets.append(self._offsets[-1] + ordinary + characters)
            done = match.end()

    def position(self, offset: Offset) -> Position:
        """An offset's place in the editor. At a fold, that is the position after it."""
        number = bisect_right(self._offsets, offset) - 1
        return Position(self._positions[number] + offset - self._offsets[number])

    def offset(self, position: Position) -> Offset:
        """A position's place in the counted text. Inside a fold or a character, the offset after it."""
        number = bisect_right(self._positions, position) - 1
        offset = self._offsets[number] + position - self._positions[number]
        if number + 1 < len(self._offsets):
            offset = min(offset, self._offsets[number + 1])
        return Offset(offset)


class Edit(NamedTuple):
    """The characters from `start` up to `end` become `text`."""

    start: Offset
    end: Offset
    text: str


def edit_at(span: tuple[int, int], text: str) -> Edit:
    """The edit that replaces the span of a regular expression's match."""
    start, end = span
    return Edit(Offset(start), Offset(end), text)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text once the edits are made. They must ascend and not overlap."""
    parts = []
    done = 0
    for start, end, replacement in edits:
        parts += [text[done:start], replacement]
        done = end
    parts.append(text[done:])
    return "".join(parts)


def offset_after(edits: Iterable[Edit], offset: Offset) -> Offset:
    """Where a place is once the edits are made. One inside an edit stays inside it."""
    growth = 0
    for start, end, text in edits:
        if offset <= start:
            break
        if offset < end:
            return Offset(min(offset, start + len(text)) + growth)
        growth += len(text) - (end - start)
    return Offset(offset + growth)


def edit_between(old: str, new: str) -> Edit:
    """The one edit that turns a text into another and leaves alone what is the same at each end."""
    shortest = min(len(old), len(new))
    head = _longest(lambda size: old.startswith(new[:size]), shortest)
    tail = _longest(lambda size: old.endswith(new[-size:]), shortest - head)
    return Edit(Offset(head), Offset(len(old) - tail), new[head : len(new) - tail])


def _longest(holds: Callable[[int], bool], limit: int) -> int:
    """The largest size up to `limit` for which something holds, found by halving. It may be 0."""
    return bisect_left(range(1, limit + 1), True, key=lambda size: not holds(size))
