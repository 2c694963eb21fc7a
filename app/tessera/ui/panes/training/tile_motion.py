"""A merge as a film: each pair lifts, slides together and becomes one tile, while the rest make way."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF

from tessera.ui.panes.training.tile_layout import PlacedChip, PlacedWords
from tessera.ui.widgets.chips import Chip

# The share of the film after which the two tiles touch.
_TOUCH = 0.6
# In heights of a tile.
_LIFT = 0.22
_RUN_UP = 0.16
_RIPPLE = 0.3


class Sprite(NamedTuple):
    """A tile in one frame."""

    chip: Chip
    rect: QRectF
    opacity: float = 1
    # The strength of the ring around it, and how much further out than usual that lies.
    glow: float = 0
    ripple: float = 0


class _Shift(NamedTuple):
    """A tile that does not merge. It has no start if its word is new, and no end if its word leaves."""

    chip: Chip
    start: QRectF | None
    end: QRectF | None


class _Join(NamedTuple):
    left: PlacedChip
    right: PlacedChip
    joined: PlacedChip


class MergeFilm:
    """The frames between two layouts that differ by one merge. Only tiles in `window` take part."""

    def __init__(self, before: PlacedWords, after: PlacedWords, window: QRectF) -> None:
        self._window = window
        self._shifts: list[_Shift] = []
        self._joins: list[_Join] = []
        for number in before | after:
            if number not in after:
                self._add_shifts([_Shift(chip, rect, None) for chip, rect in before[number]])
            elif number not in before:
                self._add_shifts([_Shift(chip, None, rect) for chip, rect in after[number]])
            else:
                self._match(before[number], after[number])

    def frame(self, progress: float) -> list[Sprite]:
        """The tiles from back to front, as progress goes from 0 to 1."""
        travel = _eased(min(1, progress / _TOUCH))
        fusion = max(0, (progress - _TOUCH) / (1 - _TOUCH))
        sprites: list[Sprite] = []
        for shift in self._shifts:
            sprites += _shifting(shift, travel)
        for join in self._joins:
            sprites += _joining(join, travel, fusion)
        return sprites

    def _match(self, old: list[PlacedChip], new: list[PlacedChip]) -> None:
        """Pair one word's tiles off. A tile whose text has changed is made of the next two old ones."""
        place = 0
        for tile in new:
            parts = old[place : place + 2]
            if parts and parts[0].chip.text == tile.chip.text:
                self._add_shifts([_Shift(tile.chip, parts[0].rect, tile.rect)])
                place += 1
            elif len(parts) > 1:
                if self._in_window(parts[0].rect, tile.rect):
                    self._joins.append(_Join(parts[0], parts[1], tile))
                place += 2
            else:
                self._add_shifts([_Shift(tile.chip, None, tile.rect)])

    def _add_shifts(self, shifts: list[_Shift]) -> None:
        for shift in shifts:
            if self._in_window(shift.start, shift.end):
                self._shifts.append(shift._replace(chip=_unlit(shift.chip)))

    def _in_window(self, *rects: QRectF | None) -> bool:
        return any(rect is not None and rect.intersects(self._window) for rect in rects)


def _shifting(shift: _Shift, travel: float) -> Iterator[Sprite]:
    chip, start, end = shift
    if start is not None and end is not None and start.top() == end.top():
        yield Sprite(chip, _between(start, end, travel))
        return
    # Flying to another line, it would cross the tiles that the eye should follow.
    if start is not None and travel < 1 / 2:
        yield Sprite(chip, start, opacity=1 - 2 * travel)
    if end is not None and travel > 1 / 2:
        yield Sprite(chip, end, opacity=2 * travel - 1)


def _joining(join: _Join, travel: float, fusion: float) -> Iterator[Sprite]:
    left, right, joined = join
    height = joined.rect.height()
    # The two touch side by side, and then sink into the new tile, which is narrower.
    spare = (left.rect.width() + right.rect.width() - joined.rect.width()) / 2 * (1 - fusion)
    left_end = QRectF(left.rect)
    left_end.moveTopLeft(joined.rect.topLeft())
    right_end = QRectF(right.rect)
    right_end.moveTopRight(joined.rect.topRight())
    arc = math.sin(math.pi * travel) * height
    for half, end, outwards in ((left, left_end, -1), (right, right_end, 1)):
        rect = _between(half.rect, end.translated(outwards * spare, 0), travel)
        rect.translate(outwards * arc * _RUN_UP, -arc * _LIFT)
        yield Sprite(_unlit(half.chip), rect, glow=1 - fusion, opacity=1 - fusion)
    if fusion:
        ripple = fusion * _RIPPLE * height
        yield Sprite(
            _unlit(joined.chip), joined.rect, opacity=min(1, 3 * fusion), glow=1 - fusion, ripple=ripple
        )


def _unlit(chip: Chip) -> Chip:
    return chip._replace(look="") if chip.look == "lit" else chip


def _between(start: QRectF, end: QRectF, share: float) -> QRectF:
    return start.translated((end.topLeft() - start.topLeft()) * share)


def _eased(share: float) -> float:
    return (1 - math.cos(math.pi * share)) / 2
