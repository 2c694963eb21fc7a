"""Finds the best pairs without looking at all of them."""

import heapq
from collections.abc import Callable, Iterable

from tessera.training.history import Candidate, Step
from tessera.training.pairs import Pair, Pairs

_LEADERS = 5


class Ranking:
    """Highest score first; a tie goes to the pair that occurs first.

    A pair whose score falls is left in the heap and put right when it reaches the top. A pair whose
    score rises must be offered again.
    """

    def __init__(self, pairs: Pairs, score: Callable[[Pair], float], min_count: int) -> None:
        self._pairs, self._score, self._min_count = pairs, score, max(1, min_count)
        self._heap: list[tuple[float, int, Pair]] = []
        self.offer(list(pairs.counts))

    def offer(self, offered: Iterable[Pair]) -> None:
        counts = self._pairs.counts
        if len(self._heap) > 4 * len(counts):  # mostly outdated entries by now
            self._heap, offered = [], list(counts)
        for pair in offered:
            if counts[pair] >= self._min_count:
                heapq.heappush(self._heap, (-self._score(pair), self._pairs.first_place(pair), pair))

    def leaders(self) -> list[tuple[float, int, Pair]]:
        found: list[tuple[float, int, Pair]] = []
        while self._heap and len(found) < _LEADERS:
            entry = heapq.heappop(self._heap)
            pair = entry[2]
            if self._pairs.counts[pair] >= self._min_count and entry not in found:
                current = (-self._score(pair), self._pairs.first_place(pair), pair)
                found.append(entry) if current == entry else heapq.heappush(self._heap, current)
        for entry in found[1:]:
            heapq.heappush(self._heap, entry)
        return found

    def merge_best(self, join: Callable[[str, str], str]) -> tuple[Step, Pair, set[Pair]] | None:
        """Merge the winner. Gives the step for the history, the pair, and the pairs that it created."""
        leaders, pairs = self.leaders(), self._pairs
        if not leaders:
            return None
        best, *rivals = (
            Candidate(pairs.names[pair[0]], pairs.names[pair[1]], pairs.counts[pair], -negated)
            for negated, _, pair in leaders
        )
        _, place, pair = leaders[0]
        created = pairs.merge(pair, join(best.left, best.right))
        return Step(*best, pairs.names[-1], pairs.total, pairs.word_at(place), rivals), pair, created
