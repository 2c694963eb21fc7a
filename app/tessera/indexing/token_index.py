"""A text's tokens, kept current under edits.

The law: after any edits, `ids()` equals a fresh encode of the whole text. Positions are UTF-16
units of the editor's text. Only IDs are stored; ranges are worked out for the segments in view.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tessera.indexing.positions import START, Position
from tessera.indexing.segment import Segment
from tessera.tokenizing.protocol import Ids, Offsets, Tokenizer, Tokens
from tessera.tokenizing.words import tokens_per_word

_UNITS, _TOKENS, _CHARACTERS, _WORDS, _UNSPACED, _NO_IDS, _NO_WORDS = range(7)
_BULK_SEGMENT = 4096
_EDITED_SEGMENT = 192
_SMALLEST_SEGMENT = 48
# Up to this many units are encoded on the spot. More is left for `encode_segment` on another thread.
_IMMEDIATE = 24_000
_LOCATED_SEGMENTS = 160


class Span(NamedTuple):
    """Consecutive tokens, the first of which is number `first` in the text."""

    first: int
    ids: Ids
    starts: Offsets
    ends: Offsets

    @property
    def start(self) -> Position:
        return Position(int(self.starts[0]))

    @property
    def end(self) -> Position:
        return Position(int(self.ends[-1]))


_NOTHING = Span(0, np.zeros(0, np.uint32), np.zeros(0, np.int64), np.zeros(0, np.int64))


class TokenIndex:
    def __init__(self, tokenizer: Tokenizer, text: str = "", *, allow_special: bool = False) -> None:
        self.tokenizer = tokenizer
        self.allow_special = allow_special
        self._segments = [Segment("", "")]
        self._located: deque[Segment] = deque()
        self.refresh()
        self.replace(START, START, text)

    @property
    def length(self) -> int:
        return int(self._sums[-1, _UNITS])

    @property
    def complete(self) -> bool:
        return not self._sums[-1, _NO_IDS]

    @property
    def total(self) -> int:
        """The tokens counted so far: exact once `complete`."""
        return int(self._sums[-1, _TOKENS])

    @property
    def characters(self) -> int:
        return int(self._sums[-1, _CHARACTERS])

    @property
    def words(self) -> int | None:
        return None if self._sums[-1, _NO_WORDS] else int(self._sums[-1, _WORDS])

    def per_word(self, tokens: int) -> float | None:
        """Some count of this text's tokens, over its words."""
        return tokens_per_word(tokens, self.words or 0, int(self._sums[-1, _UNSPACED]))

    def replace(self, start: Position, end: Position, text: str) -> tuple[int, int]:
        """Apply an edit, and return the range whose tokens may have changed."""
        # A cut depends on the character each side of it. These two keep their outer characters.
        first, last = self._segment_at(start - 1), self._segment_at(end)
        while (
            last + 1 < len(self._segments)
            and self._span_units(first, last) - (end - start) < _SMALLEST_SEGMENT
        ):
            last += 1
        old = self._segments[first : last + 1]
        origin = int(self._sums[first, _UNITS])
        last_kept = self._segment_at(end)
        head = _slice_units(old[0], 0, start - origin)
        tail = _slice_units(self._segments[last_kept], end - int(self._sums[last_kept, _UNITS]), None)
        joined = head + text + tail + "".join(segment.text for segment in old[last_kept - first + 1 :])

        immediate = len(joined) <= _IMMEDIATE
        new = []
        lead = old[0].lead
        for part in self.tokenizer.cuts.split(joined, _EDITED_SEGMENT if immediate else _BULK_SEGMENT):
            new.append(Segment(part, lead))
            lead = part[-1:]
        if immediate:
            for segment in new:
                self._locate(segment)
                segment.count_words()
        self._splice(first, last, new)
        edited = (start, end + self._span_units(first, first + len(new) - 1) - sum(s.units for s in old))
        if immediate and len(old) <= 4 and all(segment.ids is not None for segment in old):
            return self._changed_range(first, old, len(new), edited)
        return origin, int(self._sums[first + len(new), _UNITS])

    def pending(self) -> list[Segment]:
        """Segments that still lack their IDs or their word count."""
        waiting = np.flatnonzero(np.diff(self._sums[:, _NO_WORDS] + self._sums[:, _NO_IDS]))
        return [self._segments[number] for number in waiting]

    def encode_segment(self, segment: Segment) -> None:
        """Safe on any thread. Call `refresh` afterwards."""
        if segment.ids is not None:
            return
        if segment.units > _IMMEDIATE:
            segment.locate(self.tokenizer, self.allow_special)  # too slow to do while painting
        else:
            segment.encode(self.tokenizer, self.allow_special)

    def finish(self) -> None:
        for segment in self.pending():
            self.encode_segment(segment)
            segment.count_words()
        self.refresh()

    def refresh(self) -> None:
        """Take in what other threads have encoded. Row n holds the sums before segment n."""
        self._sums = np.cumsum([(0,) * 7, *(segment.sums() for segment in self._segments)], 0, np.int64)

    def snapshot(self) -> Callable[[], str]:
        """The text as it is now, with its folds. Taking it is instant; joining it can wait."""
        segments = self._segments.copy()
        return lambda: "".join([segment.text for segment in segments])

    def ids(self) -> Ids:
        return np.frombuffer(b"".join(segment.ids or b"" for segment in self._segments), np.uint32)

    def numbers_between(self, start: Position, end: Position) -> range:
        """The places in the text of the tokens that overlap a range."""
        first = self._number_at(self._segment_at(start), start, after_ends=True)
        return range(first, max(first, self._number_at(self._segment_at(end - 1), end, after_ends=False)))

    def between(self, start: Position, end: Position) -> Span:
        """The tokens that overlap a range, as far as they are known."""
        span = self._gather(self._segment_at(start), self._segment_at(end - 1))
        low, high = int(span.ends.searchsorted(start, "right")), int(span.starts.searchsorted(end))
        return Span(span.first + low, span.ids[low:high], span.starts[low:high], span.ends[low:high])

    def numbered(self, first: int, stop: int) -> Span:
        """The tokens from place `first` up to `stop`."""
        first, stop = max(first, 0), min(stop, self.total)
        if first >= stop:
            return _NOTHING
        low, high = self._sums[:, _TOKENS].searchsorted([first, stop - 1], "right") - 1
        span = self._gather(int(low), int(high))
        part = slice(first - span.first, stop - span.first)
        return Span(first, span.ids[part], span.starts[part], span.ends[part])

    def _segment_at(self, position: int) -> int:
        number = int(self._sums[:, _UNITS].searchsorted(position, "right")) - 1
        return min(max(number, 0), len(self._segments) - 1)

    def _span_units(self, first: int, last: int) -> int:
        return int(self._sums[last + 1, _UNITS] - self._sums[first, _UNITS])

    def _number_at(self, number: int, position: int, *, after_ends: bool) -> int:
        span = self._gather(number, number)
        within = (
            span.ends.searchsorted(position, "right") if after_ends else span.starts.searchsorted(position)
        )
        return span.first + int(within)

    def _splice(self, first: int, last: int, new: list[Segment]) -> None:
        self._segments[first : last + 1] = new
        middle = self._sums[first] + np.cumsum([segment.sums() for segment in new], 0, np.int64)
        self._sums[last + 2 :] += middle[-1] - self._sums[last + 1]
        if len(new) == last + 1 - first:
            self._sums[first + 1 : last + 2] = middle
        else:
            self._sums = np.concatenate([self._sums[: first + 1], middle, self._sums[last + 2 :]])

    def _locate(self, segment: Segment) -> Tokens:
        if segment.located is not None:
            return segment.located
        self._located.append(segment)
        if len(self._located) > _LOCATED_SEGMENTS:
            self._located.popleft().located = None
        return segment.locate(self.tokenizer, self.allow_special)

    def _gather(self, first: int, last: int) -> Span:
        parts = []
        for number in range(first, last + 1):
            segment = self._segments[number]
            if segment.ids is not None or segment.units <= _IMMEDIATE:
                ids, starts, ends = self._locate(segment)
                origin = self._sums[number, _UNITS]
                parts.append((ids, starts + origin, ends + origin))
        place = int(self._sums[first, _TOKENS])
        if len(parts) == 1:
            return Span(place, *parts[0])
        if not parts:
            return _NOTHING._replace(first=place)
        return Span(place, *(np.concatenate(column) for column in zip(*parts, strict=True)))

    def _changed_range(
        self, first: int, old: list[Segment], count: int, edited: tuple[int, int]
    ) -> tuple[int, int]:
        """The edit, widened to the tokens that differ, so that no more than those is repainted."""
        before = np.frombuffer(b"".join(segment.ids or b"" for segment in old), np.uint32)
        _, after, starts, ends = self._gather(first, first + count - 1)
        same_head, same_tail = _common_prefix(before, after), _common_prefix(before[::-1], after[::-1])
        if not len(after):
            return edited
        low, high = min(same_head, len(after) - 1), max(len(after) - 1 - same_tail, 0)
        return min(edited[0], int(starts[min(low, high)])), max(edited[1], int(ends[max(low, high)]))


def _common_prefix(one: Ids, other: Ids) -> int:
    shared = min(len(one), len(other))
    different = np.flatnonzero(one[:shared] != other[:shared])
    return int(different[0]) if len(different) else shared


def _slice_units(segment: Segment, start: int, end: int | None) -> str:
    text = segment.text
    if len(text) == segment.units:
        return text[start:end]
    units = text.encode("utf-16-le", "surrogatepass")
    return units[2 * start : None if end is None else 2 * end].decode("utf-16-le", "surrogatepass")
