"""Find a phrase or a token in the editor's text."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tessera.indexing.folds import unfold
from tessera.indexing.positions import Offset, Position, PositionMap
from tessera.tokenizing.protocol import Ids, Offsets

# Keyboards have straight quotes, and manuscripts curly ones.
_ANY_QUOTE = {"'": "['‘’]", '"': '["“”]'}


class Matches:
    """The places of a phrase, in order."""

    def __init__(self, starts: Offsets, ends: Offsets) -> None:
        self._starts = starts
        self._ends = ends

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, number: int) -> tuple[Position, Position]:
        return Position(int(self._starts[number])), Position(int(self._ends[number]))

    def overlapping(self, start: Position, end: Position) -> list[tuple[Position, Position]]:
        first = int(self._ends.searchsorted(start, "right"))
        stop = int(self._starts.searchsorted(end))
        return [self[number] for number in range(first, stop)]

    def number_of(self, selection: tuple[Position, Position]) -> int | None:
        """The match that is exactly this selection."""
        number = self._first_from(selection)
        if number < len(self) and self[number] == selection:
            return number
        return None

    def neighbour(self, selection: tuple[Position, Position], direction: int) -> tuple[Position, Position]:
        """The match before (-1), from (0) or after (1) a selection, going round at the ends."""
        number = self._first_from(selection)
        if direction < 0 or self.number_of(selection) is not None:
            number += direction
        return self[number % len(self)]

    def after_edit(self, start: Position, end: Position, added: int) -> "Matches":
        """Those that an edit has not touched, moved along. They stand in until the next search."""
        untouched = (self._ends <= start) | (self._starts >= end)
        shift = np.where(self._starts >= end, added - (end - start), 0)
        return Matches((self._starts + shift)[untouched], (self._ends + shift)[untouched])

    def _first_from(self, selection: tuple[Position, Position]) -> int:
        start, _ = selection
        return int(self._starts.searchsorted(start))


class Occurrence(NamedTuple):
    """The token at `place` in a text is number `number`, from 0, of the `total` that have its ID."""

    place: int
    number: int
    total: int


def next_occurrence(ids: Ids, token_id: int, here: int, direction: int) -> Occurrence | None:
    """The token with this ID after (1) or before (-1) the place `here`, going round at the ends."""
    places = np.flatnonzero(ids == token_id)
    if not len(places):
        return None
    if direction > 0:
        number = int(places.searchsorted(here, "right"))
    else:
        number = int(places.searchsorted(here, "left")) - 1
    number %= len(places)
    return Occurrence(place=int(places[number]), number=number, total=len(places))


def literal_pattern(text: str, *, match_case: bool, whole_words: bool) -> re.Pattern[str]:
    body = "".join(_ANY_QUOTE.get(char) or re.escape(char) for char in text)
    if whole_words:
        body = rf"(?<!\w){body}(?!\w)"
    return re.compile(body, re.NOFLAG if match_case else re.IGNORECASE)


def find_matches(shown: str, pattern: re.Pattern[str], checkpoint: Callable[[], None]) -> Matches:
    places = PositionMap(shown)
    starts = []
    ends = []
    for match in pattern.finditer(unfold(shown)):
        checkpoint()
        if match[0]:
            starts.append(places.position(Offset(match.start())))
            ends.append(places.position(Offset(match.end())))
    return Matches(np.array(starts, np.int64), np.array(ends, np.int64))
