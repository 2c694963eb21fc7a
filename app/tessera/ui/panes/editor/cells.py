"""Which stretches of a line get a tile. A glyph is never cut, however many tokens it takes."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtGui import QTextLine

RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
MAY_CLUSTER = re.compile("[^\x00-\u02ff\u2010-\u2027]")


class TileCell(NamedTuple):
    start: int
    end: int
    tokens: list[int]


def cells(
    starts: list[int], ends: list[int], is_boundary: Callable[[int], bool] | None = None
) -> list[TileCell]:
    """Tokens that share a glyph share a cell. `is_boundary` tells where a cursor can stand."""
    if is_boundary:
        starts = [_nearest(start, -1, is_boundary) for start in starts]
        ends = [_nearest(end, 1, is_boundary) for end in ends]
    if all(map(int.__le__, ends, starts[1:])):
        return [
            TileCell(start, end, [number])
            for number, (start, end) in enumerate(zip(starts, ends, strict=True))
        ]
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


def _nearest(position: int, step: int, is_boundary: Callable[[int], bool]) -> int:
    while not is_boundary(position):
        position += step
    return position


class LineMeasure:
    """The horizontal extent of a range in a laid-out line."""

    def __init__(self, line: QTextLine, mixed_direction: bool) -> None:
        self._line = line
        self._mixed = mixed_direction
        self._x: dict[int, float] = {}

    def extents(self, start: int, end: int) -> list[tuple[float, float]]:
        """More than one where a change of direction draws the range in separate places."""
        if not self._mixed:
            return [(self._x_at(start), self._x_at(end))]
        boxes = (run.boundingRect() for run in self._line.glyphRuns(start, end - start))
        joined: list[tuple[float, float]] = []
        for left, right in sorted((box.left(), box.right()) for box in boxes):
            if joined and left <= joined[-1][1] + 1:
                joined[-1] = (joined[-1][0], max(right, joined[-1][1]))
            else:
                joined.append((left, right))
        return joined

    def _x_at(self, position: int) -> float:
        x = self._x.get(position)
        if x is None:
            x = self._x[position] = self._line.cursorToX(position)[0]  # type: ignore[index]
        return x
