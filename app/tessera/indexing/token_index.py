"""A text's tokens, kept current under edits.

The law: after any edits, `ids()` equals a fresh encode of the whole text. Positions are UTF-16
units of the editor's text. Only IDs are stored; ranges are worked out for the segments in view.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tessera.indexing.positions import START, Position
from tessera.indexing.segment import (
    CHARACTERS,
    COLUMNS,
    NO_IDS,
    NO_WORDS,
    TOKENS,
    UNITS,
    UNSPACED,
    WORDS,
    Segment,
)
from tessera.tokenizing.protocol import Ids, Offsets, Tokenizer, Tokens
from tessera.tokenizing.words import tokens_per_word

# The sizes that a text is cut to: large for speed when there is much of it, small where someone types.
_BULK_SEGMENT = 4096
_EDITED_SEGMENT = 192
_SMALLEST_SEGMENT = 48
# Up to this many units are encoded on the spot. More is left for `encode_segment` on another thread.
_IMMEDIATE = 24_000
_LOCATED_SEGMENTS = 160
# An edit of more segments than this is repainted whole, without looking for the tokens that differ.
_MOST_COMPARED_SEGMENTS = 4
# A character has up to this many bytes, and each can be in another token.
_LONGEST_CHARACTER = 4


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

    def ranges(self) -> list[tuple[Position, Position]]:
        return list(zip(self.starts.tolist(), self.ends.tolist(), strict=True))

    def part(self, low: int, high: int) -> "Span":
        """Its tokens from `low` up to `high`, counted from its own first."""
        return Span(self.first + low, self.ids[low:high], self.starts[low:high], self.ends[low:high])

    def ending_by(self, position: Position) -> "Span":
        return self.part(0, int(self.ends.searchsorted(position, "right")))


_NOTHING = Span(first=0, ids=np.zeros(0, np.uint32), starts=np.zeros(0, np.int64), ends=np.zeros(0, np.int64))


class TokenIndex:
    """A text as a list of segments, with running totals to find the one at a position or a token."""

    def __init__(self, tokenizer: Tokenizer, text: str = "", *, allow_special: bool = False) -> None:
        self.tokenizer = tokenizer
        self.allow_special = allow_special
        self._segments = [Segment("", lead="")]
        self._located: deque[Segment] = deque()
        self.refresh()
        self.replace(START, START, text)

    @property
    def length(self) -> int:
        return self._sum(UNITS)

    @property
    def complete(self) -> bool:
        return not self._sum(NO_IDS)

    @property
    def total(self) -> int:
        """The tokens counted so far: exact once `complete`."""
        return self._sum(TOKENS)

    @property
    def characters(self) -> int:
        return self._sum(CHARACTERS)

    @property
    def words(self) -> int | None:
        return None if self._sum(NO_WORDS) else self._sum(WORDS)

    def per_word(self, tokens: int) -> float | None:
        """Some count of this text's tokens, over its words."""
        return tokens_per_word(tokens, self.words or 0, self._sum(UNSPACED))

    def replace(self, start: Position, end: Position, text: str) -> tuple[Position, Position]:
        """Apply an edit, and return the range whose tokens may have changed."""
        first, last = self._segments_to_replace(start, end)
        old = self._segments[first : last + 1]
        joined = self._text_before(start, first) + text + self._text_after(end, last)
        immediate = len(joined) <= _IMMEDIATE
        new = self._cut(joined, old[0].lead, _EDITED_SEGMENT if immediate else _BULK_SEGMENT)
        if immediate:
            for segment in new:
                self._locate(segment)
                segment.count_words()
        length_before = self.length
        self._splice(first, last, new)
        stop = first + len(new)
        if immediate and _can_compare(old):
            new_end = Position(end + self.length - length_before)
            return _widened_to_changes(start, new_end, _ids_of(old), self._gather(first, stop - 1))
        return self._start_of(first), self._start_of(stop)

    def pending(self) -> list[Segment]:
        """Segments that still lack their IDs or their word count."""
        waiting_before = self._sums[:, NO_WORDS] + self._sums[:, NO_IDS]
        return [self._segments[number] for number in np.flatnonzero(np.diff(waiting_before))]

    def encode_segment(self, segment: Segment) -> None:
        """Fill in a segment's IDs. That is safe on any thread; call `refresh` afterwards."""
        if segment.ids is not None:
            return
        if segment.units > _IMMEDIATE:
            segment.locate(self.tokenizer, self.allow_special)  # too slow to do while painting
        else:
            segment.encode(self.tokenizer, self.allow_special)

    def finish(self) -> None:
        """Do all the pending work on this thread."""
        for segment in self.pending():
            self.encode_segment(segment)
            segment.count_words()
        self.refresh()

    def refresh(self) -> None:
        """Take in what other threads have encoded. Row n holds the sums before segment n."""
        zeros = (0,) * len(COLUMNS)
        rows = [segment.sums() for segment in self._segments]
        self._sums = np.cumsum([zeros, *rows], axis=0, dtype=np.int64)

    def snapshot(self) -> Callable[[], str]:
        """The text as it is now, with its folds. Taking it is instant; joining it can wait."""
        segments = self._segments.copy()
        return lambda: "".join([segment.text for segment in segments])

    def ids(self) -> Ids:
        return _ids_of(self._segments)

    def numbers_between(self, start: Position, end: Position) -> range:
        """The places in the text of the tokens that overlap a range."""
        opening = self._tokens_of(self._segment_at(start))
        closing = self._tokens_of(self._segment_before(end))
        first = opening.first + int(opening.ends.searchsorted(start, "right"))
        stop = closing.first + int(closing.starts.searchsorted(end))
        return range(first, max(first, stop))

    def between(self, start: Position, end: Position) -> Span:
        """The tokens that overlap a range, as far as they are known."""
        span = self._gather(self._segment_at(start), self._segment_before(end))
        low = int(span.ends.searchsorted(start, "right"))
        high = int(span.starts.searchsorted(end))
        return span.part(low, high)

    def numbered(self, first: int, stop: int) -> Span:
        """The tokens from place `first` up to `stop`."""
        first = max(first, 0)
        stop = min(stop, self.total)
        if first >= stop:
            return _NOTHING
        span = self._gather(self._segment_of_token(first), self._segment_of_token(stop - 1))
        return span.part(first - span.first, stop - span.first)

    def with_whole_characters(self, span: Span) -> Span:
        """A span and the tokens that share a character with it, so that every byte has its token."""
        for _ in range(_LONGEST_CHARACTER):
            span = self.between(span.start, span.end)
        return span

    def surroundings(self, position: Position, reach: int) -> tuple[Position, Position]:
        """The range of the tokens within `reach` of a position. A huge token is cut at twice that."""
        tokens = self.between(Position(max(0, position - reach)), Position(position + reach))
        start = max(tokens.start, Position(position - 2 * reach))
        end = min(tokens.end, Position(position + 2 * reach))
        return start, end

    def _sum(self, column: int) -> int:
        return int(self._sums[-1, column])

    def _start_of(self, number: int) -> Position:
        return Position(int(self._sums[number, UNITS]))

    def _segment_at(self, position: Position) -> int:
        number = int(self._sums[:, UNITS].searchsorted(position, "right")) - 1
        return min(max(number, 0), len(self._segments) - 1)

    def _segment_before(self, position: Position) -> int:
        return self._segment_at(Position(position - 1))

    def _segment_of_token(self, place: int) -> int:
        return int(self._sums[:, TOKENS].searchsorted(place, "right")) - 1

    def _segments_to_replace(self, start: Position, end: Position) -> tuple[int, int]:
        """The first and last segment that an edit touches, with more if too little of them would be left."""
        # A cut depends on the character each side of it. These two keep their outer characters.
        first = self._segment_before(start)
        last = self._segment_at(end)
        kept_before = start - self._start_of(first)
        while last + 1 < len(self._segments):
            kept_after = self._start_of(last + 1) - end
            if kept_before + kept_after >= _SMALLEST_SEGMENT:
                break
            last += 1
        return first, last

    def _text_before(self, position: Position, first: int) -> str:
        """The text from the start of a segment to a position in it."""
        return self._segments[first].slice(0, position - self._start_of(first))

    def _text_after(self, position: Position, last: int) -> str:
        """The text from a position to the end of segment `last`."""
        number = self._segment_at(position)
        segment = self._segments[number]
        rest = segment.slice(position - self._start_of(number), segment.units)
        return rest + "".join(later.text for later in self._segments[number + 1 : last + 1])

    def _cut(self, text: str, lead: str, size: int) -> list[Segment]:
        segments = []
        for part in self.tokenizer.cuts.split(text, size):
            segments.append(Segment(part, lead))
            lead = part[-1:]
        return segments

    def _splice(self, first: int, last: int, new: list[Segment]) -> None:
        """Put new segments in place of those from `first` to `last`, and mend the running totals."""
        self._segments[first : last + 1] = new
        middle = self._sums[first] + np.cumsum([segment.sums() for segment in new], axis=0, dtype=np.int64)
        growth = middle[-1] - self._sums[last + 1]
        self._sums[last + 2 :] += growth
        if len(new) == last + 1 - first:
            self._sums[first + 1 : last + 2] = middle
        else:
            self._sums = np.concatenate([self._sums[: first + 1], middle, self._sums[last + 2 :]])

    def _locate(self, segment: Segment) -> Tokens:
        """A segment's tokens with their ranges, which only the latest segments keep."""
        if segment.located is not None:
            return segment.located
        self._located.append(segment)
        if len(self._located) > _LOCATED_SEGMENTS:
            self._located.popleft().located = None
        return segment.locate(self.tokenizer, self.allow_special)

    def _tokens_of(self, number: int) -> Span:
        """A segment's tokens. A long one has none until another thread has encoded it."""
        segment = self._segments[number]
        place = int(self._sums[number, TOKENS])
        if segment.ids is None and segment.units > _IMMEDIATE:
            return _NOTHING._replace(first=place)
        ids, starts, ends = self._locate(segment)
        origin = self._sums[number, UNITS]
        return Span(place, ids, starts + origin, ends + origin)

    def _gather(self, first: int, last: int) -> Span:
        """The tokens of the segments from `first` to `last`."""
        if last < first:
            return _NOTHING._replace(first=int(self._sums[first, TOKENS]))
        if last == first:
            return self._tokens_of(first)
        spans = [self._tokens_of(number) for number in range(first, last + 1)]
        return Span(
            first=spans[0].first,
            ids=np.concatenate([span.ids for span in spans]),
            starts=np.concatenate([span.starts for span in spans]),
            ends=np.concatenate([span.ends for span in spans]),
        )


def _ids_of(segments: list[Segment]) -> Ids:
    return np.frombuffer(b"".join(segment.ids or b"" for segment in segments), np.uint32)


def _can_compare(old: list[Segment]) -> bool:
    return len(old) <= _MOST_COMPARED_SEGMENTS and all(segment.ids is not None for segment in old)


def _widened_to_changes(
    start: Position, end: Position, before: Ids, after: Span
) -> tuple[Position, Position]:
    """An edit's range, widened to the tokens that differ, so that no more than those is repainted."""
    if not len(after.ids):
        return start, end
    last = len(after.ids) - 1
    from_head = min(_common_prefix(before, after.ids), last)
    from_tail = max(last - _common_prefix(before[::-1], after.ids[::-1]), 0)
    # Where tokens repeat, the same head and the same tail overlap, and the two pass each other.
    changed = after.part(min(from_head, from_tail), max(from_head, from_tail) + 1)
    return min(start, changed.start), max(end, changed.end)


def _common_prefix(one: Ids, other: Ids) -> int:
    shared = min(len(one), len(other))
    different = np.flatnonzero(one[:shared] != other[:shared])
    return int(different[0]) if len(different) else shared
