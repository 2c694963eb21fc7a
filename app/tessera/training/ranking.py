"""Finds the best pairs without looking at all of them."""

import bisect
import heapq
from collections.abc import Callable, Iterable

from tessera.training.history import Candidate, MergeStep
from tessera.training.pairs import Pair, Pairs

_LEADERS = 5
_Entry = tuple[float, int, Pair]  # the score negated, the first place, the pair


class Ranking:
    """Highest score first; a tie goes to the pair that occurs first.

    A pair whose score falls is left in the heap and put right when it reaches the top. A pair whose
    score rises must be offered again.
    """

    def __init__(self, pairs: Pairs, score: Callable[[Pair], float], min_count: int) -> None:
        self._pairs, self._score, self._min_count = pairs, score, max(1, min_count)
        self._heap: list[_Entry] = []
        self._leaders: list[_Entry] = []
        self.offer(list(pairs.counts))

    def offer(self, offered: Iterable[Pair]) -> None:
        counts = self._pairs.counts
        if len(self._heap) > 4 * len(counts):  # mostly outdated entries by now
            self._heap, offered = [], list(counts)
        for pair in offered:
            if counts[pair] >= self._min_count:
                heapq.heappush(self._heap, (-self._score(pair), self._pairs.first_place(pair), pair))

    def leaders(self) -> list[_Entry]:
        """The best few, in order. They stay out of the heap, as most still lead at the next step."""
        found, heap, counts = self._leaders, self._heap, self._pairs.counts
        while heap and (len(found) < _LEADERS or heap[0] < found[-1]):
            entry = heapq.heappop(heap)
            pair = entry[2]
            if counts[pair] < self._min_count or entry in found:
                continue
            if (current := (-self._score(pair), self._pairs.first_place(pair), pair)) != entry:
                heapq.heappush(heap, current)
            else:
                bisect.insort(found, entry)
                if len(found) > _LEADERS:
                    heapq.heappush(heap, found.pop())
        return found

    def merge_best(self, join: Callable[[str, str], str]) -> tuple[MergeStep, Pair, set[Pair]] | None:
        """Merge the winner. Gives the step for the history, the pair, and the pairs that it created."""
        leaders, pairs = self.leaders(), self._pairs
        if not leaders:
            return None
        best, *rivals = (
            Candidate(pairs.names[pair[0]], pairs.names[pair[1]], pairs.counts[pair], -negated)
            for negated, _, pair in leaders
        )
        _, place, pair = leaders.pop(0)
        # A merge can change only the pairs that share a token with it.
        for entry in [entry for entry in leaders if entry[2][0] in pair or entry[2][1] in pair]:
            leaders.remove(entry)
            heapq.heappush(self._heap, entry)
        created = pairs.merge(pair, join(best.left, best.right))
        return MergeStep(*best, pairs.names[-1], pairs.total, pairs.word_at(place), rivals), pair, created
