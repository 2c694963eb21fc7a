"""Finds the pairs with WordPiece's best scores without scoring all of them."""

import itertools
from collections.abc import Callable, Iterable
from heapq import heapify, heappop, heappush

from tessera.training.history import Candidate
from tessera.training.pairs import CountedPair, Pairs
from tessera.training.ranking import LEADERS

# With this many entries for each pair, the heap is mostly outdated and is cleared out.
_MOST_ENTRIES_A_PAIR = 4
# The score negated, the first place, a ticket, the pair. Tuples are plain here, as named ones are slower.
_Entry = tuple[float, int, int, CountedPair]


class ScoreRanking:
    """Highest score first; a tie goes to the pair that occurs first. A score must be above 0.

    A pair whose score falls is left in the heap and put right when it reaches the top. A pair whose
    score may have risen must be offered again.
    """

    def __init__(self, pairs: Pairs, score: Callable[[CountedPair], float], min_count: int) -> None:
        self._pairs = pairs
        self._score = score
        self._min_count = max(1, min_count)
        self._heap: list[_Entry] = []
        self._tickets = itertools.count()
        # A pair's older entries are skipped.
        self._newest: dict[CountedPair, _Entry] = {}
        self.offer(pairs.starting_pairs)

    def offer(self, offered: Iterable[CountedPair]) -> None:
        """Rank pairs that are new, or whose score may have risen."""
        for pair in offered:
            if pair.count >= self._min_count and (score := self._score(pair)) > 0:
                entry = (-score, self._pairs.first_place(pair), next(self._tickets), pair)
                self._newest[pair] = entry
                heappush(self._heap, entry)

    def take_best(self) -> tuple[CountedPair, list[Candidate]] | None:
        """The winner, and the leaders from the winner down."""
        if len(self._heap) > _MOST_ENTRIES_A_PAIR * len(self._newest):
            self._heap = list(self._newest.values())
            heapify(self._heap)
        leaders: list[CountedPair] = []
        while self._heap and len(leaders) < LEADERS:
            entry = heappop(self._heap)
            negated_score, place, _, pair = entry
            if self._newest.get(pair) is not entry:
                continue
            del self._newest[pair]
            if pair.count < self._min_count:
                continue
            if self._score(pair) == -negated_score and self._pairs.first_place(pair) == place:
                leaders.append(pair)
            else:
                self.offer([pair])
        if not leaders:
            return None
        self.offer(leaders[1:])
        return leaders[0], [self._candidate(pair) for pair in leaders]

    def _candidate(self, pair: CountedPair) -> Candidate:
        return Candidate(pair.left.name, pair.right.name, pair.count, self._score(pair))
