"""Which stretches of a line get a tile. A glyph is never cut, however many tokens it takes."""

import operator
import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtGui import QTextLine

RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
# Characters that may join their neighbours in one glyph: all but Latin letters and common punctuation.
MAY_CLUSTER = re.compile("[^\x00-\u02ff\u2010-\u2027]")

# From left to right, in pixels.
Extent = tuple[float, float]


class TileCell(NamedTuple):
    """A stretch of a line that gets one tile, and the numbers of the tokens in it."""

    start: int
    end: int
    tokens: list[int]


def cells(
    starts: list[int], ends: list[int], is_boundary: Callable[[int], bool] | None = None
) -> list[TileCell]:
    """The cells of a line's tokens. Tokens that share a glyph share a cell.

    `is_boundary` tells where a cursor can stand.
    """
    if is_boundary:
        starts = [_nearest_boundary(start, is_boundary, step=-1) for start in starts]
        ends = [_nearest_boundary(end, is_boundary, step=1) for end in ends]
    next_starts = starts[1:]
    none_overlap = all(map(operator.le, ends, next_starts))
    if none_overlap:
        spans = enumerate(zip(starts, ends, strict=True))
        return [TileCell(start, end, [number]) for number, (start, end) in spans]
    return _shared_cells(starts, ends)


def _shared_cells(starts: list[int], ends: list[int]) -> list[TileCell]:
    """Cut the line wherever a token starts or ends, and give each stretch the tokens that cover it."""
    found = []
    first = 0
    for start, end in pairwise(sorted({*starts, *ends})):
        while ends[first] <= start:
            first += 1
        stop = first
        while stop < len(starts) and starts[stop] < end:
            stop += 1
        if stop > first:
            found.append(TileCell(start, end, list(range(first, stop))))
    return found


def _nearest_boundary(place: int, is_boundary: Callable[[int], bool], *, step: int) -> int:
    while not is_boundary(place):
        place += step
    return place


class LineMeasure:
    """Measures a laid-out line from left to right. Places count from the start of its block."""

    def __init__(self, line: QTextLine, mixed_direction: bool) -> None:
        self._line = line
        self._mixed = mixed_direction
        self._x: dict[int, float] = {}

    def extents(self, start: int, end: int) -> list[Extent]:
        """Where a range is drawn: in more than one place where it crosses a change of direction."""
        if not self._mixed:
            return [(self.x_at(start), self.x_at(end))]
        boxes = (run.boundingRect() for run in self._line.glyphRuns(start, end - start))
        return _joined(sorted((box.left(), box.right()) for box in boxes))

    def x_at(self, place: int) -> float:
        x = self._x.get(place)
        if x is None:
            x = self._line.cursorToX(place)[0]  # type: ignore[index]
            self._x[place] = x
        return x


def _joined(extents: list[Extent]) -> list[Extent]:
    """Make one of sorted extents that overlap, or come within a pixel of each other."""
    joined: list[Extent] = []
    for left, right in extents:
        if joined:
            last_left, last_right = joined[-1]
            if left <= last_right + 1:
                joined[-1] = (last_left, max(right, last_right))
                continue
        joined.append((left, right))
    return joined
