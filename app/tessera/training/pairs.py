"""The corpus as a chain of tokens, with every pair of neighbours counted and kept current."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence

Pair = tuple[int, int]
_GAP = -1  # between words, and where a token has been absorbed


class Pairs:
    """A token is its number in `names`. Each distinct word is laid out once, weighted by its count."""

    def __init__(self, words: Iterable[tuple[Sequence[str], int]], alphabet: Sequence[str]) -> None:
        self.names = list(alphabet)
        numbers = {name: number for number, name in enumerate(alphabet)}
        self._tokens, self._weights, self._word_starts = [_GAP], [0], []
        for symbols, count in words:
            self._word_starts.append(len(self._tokens))
            self._tokens += [*map(numbers.__getitem__, symbols), _GAP]
            self._weights += [count] * (len(symbols) + 1)
        self._next = array("i", range(1, len(self._tokens) + 1))
        self._previous = array("i", range(-1, len(self._tokens) - 1))
        # Where each pair has ever stood, from left to right. Outdated places are skipped when met.
        self._places: defaultdict[Pair, list[int]] = defaultdict(list)
        for place, pair in enumerate(zip(self._tokens, self._tokens[1:], strict=False)):
            self._places[pair].append(place)
        self.counts: defaultdict[Pair, int] = defaultdict(int)
        self.token_counts = [0] * len(alphabet)
        for pair, places in list(self._places.items()):
            count = sum(map(self._weights.__getitem__, places))
            if pair[0] != _GAP:
                self.token_counts[pair[0]] += count
            if _GAP in pair:
                del self._places[pair]
            else:
                self.counts[pair] = count
        self.total = sum(self.token_counts)

    def first_place(self, pair: Pair) -> int:
        """Where the pair first occurs in the corpus as it now stands."""
        places, tokens = self._places[pair], self._tokens
        for skipped, place in enumerate(places):
            if tokens[place] == pair[0] and tokens[self._next[place]] == pair[1]:
                del places[:skipped]
                return place
        raise KeyError(pair)

    def word_at(self, place: int) -> int:
        return bisect_right(self._word_starts, place) - 1

    def any_left(self) -> bool:
        return any(self.counts.values())

    def merge(self, pair: Pair, name: str) -> set[Pair]:
        """Join the pair everywhere, left to right. Only neighbours' counts change. Gives the new pairs."""
        tokens, following, previous, counts, places = (
            self._tokens,
            self._next,
            self._previous,
            self.counts,
            self._places,
        )
        (left, right), joined = pair, len(self.names)
        created, merged = set(), 0
        for place in places.pop(pair):
            second = following[place]
            if tokens[place] != left or tokens[second] != right:
                continue
            weight, before, after = self._weights[place], previous[place], following[second]
            if (neighbour := tokens[before]) != _GAP:
                counts[neighbour, left] -= weight
                counts[new := (neighbour, joined)] += weight
                places[new].append(before)
                created.add(new)
            if (neighbour := tokens[after]) != _GAP:
                counts[right, neighbour] -= weight
                counts[new := (joined, neighbour)] += weight
                places[new].append(place)
                created.add(new)
            tokens[place], tokens[second] = joined, _GAP
            following[place], previous[after] = after, place
            merged += weight
        counts[pair] = 0
        self.names.append(name)
        self.token_counts.append(merged)
        self.token_counts[left] -= merged
        self.token_counts[right] -= merged
        self.total -= merged
        return created
