"""A text's count under any counter, taken in parts so that the next version recounts only what changed."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tessera.indexing.positions import Offset
from tessera.tokenizing.counters import Checkpoint, Counter, carry_on


class _CountedPart(NamedTuple):
    text: str
    tokens: int
    # The answers that `tokens_before` has given so far, by the place in this part.
    tokens_before: dict[int, int]


class Tally:
    """The law: however it was arrived at, its total equals a fresh count of its text."""

    def __init__(self, counter: Counter, parts: Sequence[_CountedPart] = ()) -> None:
        """Without parts, it is the tally of an empty text."""
        self.counter = counter
        self._parts = list(parts) or [_CountedPart("", 0, {})]
        # Entry n is the sum over the parts before part n.
        self._starts = [0, *accumulate(len(part.text) for part in self._parts)]
        self._sums = [0, *accumulate(part.tokens for part in self._parts)]

    @property
    def total(self) -> int:
        return self._sums[-1]

    def of(self, text: str, checkpoint: Checkpoint = carry_on) -> "Tally":
        """The tally of another text. The parts that it shares with this one at either end are reused."""
        same_head = self._same_at_head(text)
        if same_head == len(self._parts) and len(text) == self._starts[-1]:
            return self
        # A cut holds only while the letters on both its sides do, so one more part is recounted each way.
        head = max(0, same_head - 1)
        tail = min(len(self._parts), self._same_from(text, head) + 1)
        end = len(text) - (self._starts[-1] - self._starts[tail])
        parts = self._parts[:head]
        for part in self.counter.parts([text[self._starts[head] : end]]):
            checkpoint()
            tokens = self.counter.count_part(part, continues=bool(parts))
            parts.append(_CountedPart(part, tokens, {}))
        return Tally(self.counter, parts + self._parts[tail:])

    def tokens_before(self, offsets: Sequence[Offset]) -> list[int]:
        """How many tokens start before each of these ascending places."""
        places = [self._place_of(offset) for offset in offsets]
        self._measure(places)
        counts = []
        for number, inner in places:
            part = self._parts[number]
            within = part.tokens if inner == len(part.text) else min(part.tokens, part.tokens_before[inner])
            counts.append(self._sums[number] + within)
        # An estimate for part of a word can exceed that for a little more of it.
        return list(accumulate(counts, max))

    def start_of_token(self, number: int) -> Offset | None:
        """Where the token after the first `number` starts, or None if there are no more."""
        if number >= self.total:
            return None
        place = bisect_right(self._sums, number) - 1
        part = self._parts[place]
        inner = self.counter.start_of_token(part.text, number - self._sums[place], continues=place > 0)
        return Offset(self._starts[place] + inner)

    def _same_at_head(self, text: str) -> int:
        for number, part in enumerate(self._parts):
            if not text.startswith(part.text, self._starts[number]):
                return number
        return len(self._parts)

    def _same_from(self, text: str, head: int) -> int:
        """The first of the parts after `head` that the text ends with."""
        number = len(self._parts)
        end = len(text)
        while number > head + 1 and text.endswith(self._parts[number - 1].text, self._starts[head] + 1, end):
            number -= 1
            end -= len(self._parts[number].text)
        return number

    def _place_of(self, offset: Offset) -> tuple[int, int]:
        """A part's number, and the place in that part."""
        number = min(bisect_right(self._starts, offset), len(self._parts)) - 1
        return number, offset - self._starts[number]

    def _measure(self, places: list[tuple[int, int]]) -> None:
        unknown = defaultdict(list)
        for number, inner in places:
            if inner not in self._parts[number].tokens_before:
                unknown[number].append(inner)
        for number, inners in unknown.items():
            part = self._parts[number]
            counts = self.counter.tokens_before(part.text, inners, continues=number > 0)
            part.tokens_before.update(zip(inners, counts, strict=True))
