"""Finds the most frequent pairs without looking at all of them."""

from bisect import insort
from collections.abc import Iterable
from heapq import heappop, heappush

from tessera.training.history import Candidate
from tessera.training.pairs import CountedPair, Pairs

# A step records its winner and the runners-up, this many in all.
LEADERS = 5
# The count, the first place negated, the pair as a history has it, and the pair itself.
# Tuples are plain here, as named ones are slower to make.
_Entry = tuple[int, int, Candidate, CountedPair]


class CountRanking:
    """Highest count first; a tie goes to the pair that occurs first.

    Most pairs never come near the lead, so they wait unsorted, on one shelf for each count. Only the
    top shelves are sorted into a queue. Counts only ever fall, so a pair can stay where it is when
    that happens, and is moved down when its turn comes.
    """

    def __init__(self, pairs: Pairs, min_count: int) -> None:
        self._pairs = pairs
        self._min_count = max(1, min_count)
        self._shelves: dict[int, list[CountedPair]] = {}
        # A heap, and so negated.
        self._shelved_counts: list[int] = []
        # The best is last. Every pair with `_least_queued` occurrences or more is in it.
        self._queue: list[_Entry] = []
        self._least_queued = pairs.total
        self.offer(pairs.starting_pairs)

    def offer(self, offered: Iterable[CountedPair]) -> None:
        """Rank pairs that are not ranked yet."""
        shelves = self._shelves
        for pair in offered:
            count = pair.count
            if count < self._min_count:
                continue
            if count >= self._least_queued:
                insort(self._queue, self._entry(pair))
            elif count in shelves:
                shelves[count].append(pair)
            else:
                shelves[count] = [pair]
                heappush(self._shelved_counts, -count)

    def take_best(self) -> tuple[CountedPair, list[Candidate]] | None:
        """The winner, which leaves the ranking, and the leaders from the winner down."""
        queue = self._queue
        leaders: list[Candidate] = []
        while len(leaders) < LEADERS:
            position = len(queue) - len(leaders) - 1
            if position >= 0:
                count, _, candidate, pair = queue[position]
                if count == pair.count:
                    leaders.append(candidate)
                else:
                    del queue[position]
                    self.offer([pair])
            elif self._shelves:
                self._queue_top_shelf()
            else:
                break
        if not leaders:
            return None
        _, _, _, winner = queue.pop()
        return winner, leaders

    def _queue_top_shelf(self) -> None:
        count = -heappop(self._shelved_counts)
        shelf = self._shelves.pop(count)
        self._least_queued = count
        self._queue[:0] = sorted([self._entry(pair) for pair in shelf if pair.count == count])
        self.offer([pair for pair in shelf if pair.count < count])

    def _entry(self, pair: CountedPair) -> _Entry:
        candidate = Candidate(pair.left.name, pair.right.name, pair.count, pair.count)
        return pair.count, -self._pairs.first_place(pair), candidate, pair
