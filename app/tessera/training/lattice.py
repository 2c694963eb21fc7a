"""Every way to cut every word into known pieces, held as arrays so that all words are worked at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tessera.tokenizing.offsets import code_points

Floats = NDArray[np.float64]
Integers = NDArray[np.integer]
Mask = NDArray[np.bool_]
LONGEST_PIECE = 16
_CODE_POINTS = 0x110000
_LONGEST_WORD = 32  # longer ones are worked in parts, or their probabilities would round to zero


class _Edges(NamedTuple):
    """Occurrences of pieces: each runs from one position of the text to another."""

    starts: Integers
    ends: Integers
    pieces: Integers

    def where(self, wanted: Mask) -> "_Edges":
        return _Edges(self.starts[wanted], self.ends[wanted], self.pieces[wanted])


class Lattice:
    """The pieces are the alphabet, then every longer stretch that occurs at least `min_count` times."""

    def __init__(self, words: dict[str, int], alphabet: list[str], min_count: int) -> None:
        parts = _short_parts(words)
        text = "".join(part + " " for part, _ in parts)  # the extra position is the word's end
        self._size = len(text)
        self._word_lengths = np.array([len(part) for part, _ in parts])
        self._word_ends = np.cumsum(self._word_lengths + 1) - 1
        self._word_starts = self._word_ends - self._word_lengths
        self._word_counts = np.array([count for _, count in parts], np.float64)
        self.pieces, self.occurrences, edges = self._find_pieces(text, alphabet, min_count)
        self._columns = self._in_working_order(edges)

    def _by_position(self, of_words: NDArray[Any]) -> NDArray[Any]:
        """Each word's value, at every position of that word."""
        return np.repeat(of_words, self._word_lengths + 1)

    def _find_pieces(
        self, text: str, alphabet: list[str], min_count: int
    ) -> tuple[list[str], Floats, _Edges]:
        """The pieces from the shortest up, how often each occurs, and where."""
        weights = self._by_position(self._word_counts)
        room = self._by_position(self._word_ends) - np.arange(self._size)
        symbols = _symbol_numbers(text, alphabet)
        # Where the pieces of the current length start, and which piece stands at each of those places.
        starts = np.flatnonzero(room > 0)
        found = symbols[starts]
        pieces = list(alphabet)
        counts = [np.bincount(found, weights[starts], len(alphabet))]
        edges = [_Edges(starts, starts + 1, found)]
        for length in range(2, LONGEST_PIECE + 1):
            # A stretch can be frequent only if it is a frequent one and one more symbol.
            fits = room[starts] >= length
            starts = starts[fits]
            keys = found[fits] * len(alphabet) + symbols[starts + length - 1]
            _, first_seen, stretches = np.unique(keys, return_index=True, return_inverse=True)
            totals = np.bincount(stretches, weights[starts], len(first_seen))
            frequent = totals >= min_count
            piece_numbers = len(pieces) + np.cumsum(frequent) - 1
            examples = starts[first_seen[frequent]]
            pieces += [text[start : start + length] for start in examples.tolist()]
            kept = frequent[stretches]
            starts = starts[kept]
            found = piece_numbers[stretches[kept]]
            counts.append(totals[frequent])
            edges.append(_Edges(starts, starts + length, found))
        return pieces, np.concatenate(counts).astype(np.float64), _joined(edges)

    def _in_working_order(self, edges: _Edges) -> list[_Edges]:
        """The edges, grouped by how far into its word each starts."""
        depths = np.arange(self._size) - self._by_position(self._word_starts)
        edge_depths = depths.astype(np.int8)[edges.starts]
        longest_word = int(self._word_lengths.max())
        return [edges.where(edge_depths == depth) for depth in range(longest_word)]

    def keep(self, alive: Mask) -> None:
        """Forget the occurrences of the pieces that are not alive."""
        self._columns = [edges.where(alive[edges.pieces]) for edges in self._columns]

    def expected_counts(self, probabilities: Floats) -> tuple[Floats, float]:
        """Each piece's uses, averaged over all cuts by their probability; and the log-likelihood."""
        forward = np.zeros(self._size)
        forward[self._word_starts] = 1
        for starts, ends, pieces in self._columns:
            forward[ends] += forward[starts] * probabilities[pieces]
        of_words = forward[self._word_ends]
        backward = np.zeros(self._size)
        backward[self._word_ends] = self._word_counts / of_words
        expected = np.zeros(len(probabilities))
        for starts, ends, pieces in reversed(self._columns):
            onward = probabilities[pieces] * backward[ends]
            np.add.at(backward, starts, onward)
            np.add.at(expected, pieces, forward[starts] * onward)
        likelihood = (self._word_counts * np.log(of_words)).sum()
        return expected, float(likelihood)


def _short_parts(words: dict[str, int]) -> list[tuple[str, int]]:
    return [
        (word[start : start + _LONGEST_WORD], count)
        for word, count in words.items()
        for start in range(0, len(word), _LONGEST_WORD)
    ]


def _symbol_numbers(text: str, alphabet: list[str]) -> NDArray[np.int64]:
    """Each character's place in the alphabet."""
    numbers = np.zeros(_CODE_POINTS, np.int64)
    numbers[code_points("".join(alphabet))] = np.arange(len(alphabet))
    return numbers[code_points(text)]


def _joined(groups: list[_Edges]) -> _Edges:
    return _Edges(
        starts=np.concatenate([edges.starts for edges in groups]).astype(np.int32),
        ends=np.concatenate([edges.ends for edges in groups]).astype(np.int32),
        pieces=np.concatenate([edges.pieces for edges in groups]).astype(np.int32),
    )
