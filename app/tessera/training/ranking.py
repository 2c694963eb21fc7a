"""Finds the best pairs without looking at all of them."""

import bisect
import heapq
from collections.abc import Callable, Iterable

from tessera.training.history import Candidate, MergeStep
from tessera.training.pairs import Pair, Pairs

_LEADERS = 5
# With this many entries for each pair, the heap is mostly outdated and is built afresh.
_MOST_ENTRIES_A_PAIR = 4
# The score negated, the first place, the pair. Tuples are plain here, as named ones are slower to make.
_Entry = tuple[float, int, Pair]


class Ranking:
    """Highest score first; a tie goes to the pair that occurs first.

    A pair whose score falls is left in the heap and put right when it reaches the top. A pair whose
    score rises must be offered again.
    """

    def __init__(self, pairs: Pairs, score: Callable[[Pair], float], min_count: int) -> None:
        self._pairs = pairs
        self._score = score
        self._min_count = max(1, min_count)
        self._heap: list[_Entry] = []
        self._leaders: list[_Entry] = []
        self.offer(list(pairs.counts))

    def offer(self, offered: Iterable[Pair]) -> None:
        """Rank pairs that are new, or whose score has risen."""
        counts = self._pairs.counts
        if len(self._heap) > _MOST_ENTRIES_A_PAIR * len(counts):
            self._heap = []
            offered = list(counts)
        for pair in offered:
            if counts[pair] >= self._min_count:
                entry = (-self._score(pair), self._pairs.first_place(pair), pair)
                heapq.heappush(self._heap, entry)

    def merge_best(self, join: Callable[[str, str], str]) -> tuple[MergeStep, Pair, set[Pair]] | None:
        """Merge the winner. Gives the step for the history, the pair, and the pairs that it created."""
        self._update_leaders()
        if not self._leaders:
            return None
        best, *rivals = self._candidates()
        _, place, pair = self._leaders.pop(0)
        self._demote_leaders_touching(pair)
        token = join(best.left, best.right)
        created = self._pairs.merge(pair, token)
        tokens_left = self._pairs.total
        word = self._pairs.word_at(place)
        step = MergeStep(
            best.left, best.right, best.occurrences, best.score, token, tokens_left, word, rivals
        )
        return step, pair, created

    def demote_leaders(self) -> None:
        """Have the leaders scored again, after a merge that has lowered every score."""
        for entry in self._leaders:
            heapq.heappush(self._heap, entry)
        self._leaders = []

    def _update_leaders(self) -> None:
        """Find the best few, in order. They stay out of the heap, as most still lead at the next step."""
        leaders = self._leaders
        heap = self._heap
        counts = self._pairs.counts
        while heap and (len(leaders) < _LEADERS or heap[0] < leaders[-1]):
            entry = heapq.heappop(heap)
            _, _, pair = entry
            if counts[pair] < self._min_count or entry in leaders:
                continue
            current = (-self._score(pair), self._pairs.first_place(pair), pair)
            if current != entry:
                heapq.heappush(heap, current)
                continue
            bisect.insort(leaders, entry)
            if len(leaders) > _LEADERS:
                heapq.heappush(heap, leaders.pop())

    def _candidates(self) -> list[Candidate]:
        names = self._pairs.names
        counts = self._pairs.counts
        return [
            Candidate(names[left], names[right], counts[left, right], -negated_score)
            for negated_score, _, (left, right) in self._leaders
        ]

    def _demote_leaders_touching(self, merged: Pair) -> None:
        """Put back in the heap the only leaders that a merge can change: those that share a token with it."""
        unchanged = []
        for entry in self._leaders:
            _, _, (left, right) = entry
            if left in merged or right in merged:
                heapq.heappush(self._heap, entry)
            else:
                unchanged.append(entry)
        self._leaders = unchanged
