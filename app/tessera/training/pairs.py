"""The corpus as a chain of tokens, with every pair of neighbours counted and kept current."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

Pair = tuple[int, int]
_GAP = -1  # between words, and where a token has been absorbed


class Pairs:
    """A token is its number in `names`. Each distinct word is laid out once, weighted by its count."""

    def __init__(self, words: Iterable[tuple[Sequence[str], int]], alphabet: Sequence[str]) -> None:
        self.names = list(alphabet)
        self._tokens = [_GAP]
        self._weights = [0]
        self._word_starts: list[int] = []
        self._lay_out(words)
        self._next = array("i", range(1, len(self._tokens) + 1))
        self._previous = array("i", range(-1, len(self._tokens) - 1))
        # Where each pair has ever stood, from left to right. Outdated places are skipped when met.
        self._places: defaultdict[Pair, list[int]] = defaultdict(list)
        self.counts: defaultdict[Pair, int] = defaultdict(int)
        self.token_counts = [0] * len(alphabet)
        self._count_pairs()
        self.total = sum(self.token_counts)

    def _lay_out(self, words: Iterable[tuple[Sequence[str], int]]) -> None:
        numbers = {name: number for number, name in enumerate(self.names)}
        for symbols, count in words:
            self._word_starts.append(len(self._tokens))
            self._tokens.extend(map(numbers.__getitem__, symbols))
            self._tokens.append(_GAP)
            self._weights += [count] * (len(symbols) + 1)

    def _count_pairs(self) -> None:
        for place, pair in enumerate(pairwise(self._tokens)):
            self._places[pair].append(place)
        for pair, places in list(self._places.items()):
            left, _ = pair
            count = sum(map(self._weights.__getitem__, places))
            if left != _GAP:
                self.token_counts[left] += count
            if _GAP in pair:
                del self._places[pair]
            else:
                self.counts[pair] = count

    def first_place(self, pair: Pair) -> int:
        """Where the pair first occurs in the corpus as it now stands."""
        left, right = pair
        places = self._places[pair]
        tokens = self._tokens
        for skipped, place in enumerate(places):
            if tokens[place] == left and tokens[self._next[place]] == right:
                del places[:skipped]
                return place
        raise KeyError(pair)

    def word_at(self, place: int) -> int:
        return bisect_right(self._word_starts, place) - 1

    def any_left(self) -> bool:
        return any(self.counts.values())

    def merge(self, pair: Pair, name: str) -> set[Pair]:
        """Join the pair everywhere, left to right. Only neighbours' counts change. Gives the new pairs."""
        # Training spends most of its time in this loop, so it uses local names and calls no helpers.
        tokens = self._tokens
        weights = self._weights
        following = self._next
        previous = self._previous
        counts = self.counts
        places = self._places
        left, right = pair
        joined = len(self.names)
        created = set()
        merged = 0
        for place in places.pop(pair):
            second = following[place]
            if tokens[place] != left or tokens[second] != right:
                continue
            weight = weights[place]

            before = previous[place]
            neighbour = tokens[before]
            if neighbour != _GAP:
                new_pair = (neighbour, joined)
                counts[neighbour, left] -= weight
                counts[new_pair] += weight
                places[new_pair].append(before)
                created.add(new_pair)

            after = following[second]
            neighbour = tokens[after]
            if neighbour != _GAP:
                new_pair = (joined, neighbour)
                counts[right, neighbour] -= weight
                counts[new_pair] += weight
                places[new_pair].append(place)
                created.add(new_pair)

            tokens[place] = joined
            tokens[second] = _GAP
            following[place] = after
            previous[after] = place
            merged += weight
        counts[pair] = 0
        self.names.append(name)
        self.token_counts.append(merged)
        self.token_counts[left] -= merged
        self.token_counts[right] -= merged
        self.total -= merged
        return created
