"""Every way to cut every word into known pieces, held as arrays so that all words are worked at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tessera.tokenizing.offsets import code_points

Floats = NDArray[np.float64]
_LONGEST_PIECE = 16
_LONGEST_WORD = 32  # longer ones are worked in parts, or their probabilities would round to zero


class _Edges(NamedTuple):
    """Occurrences of pieces: each runs from one position of the text to another."""

    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    pieces: NDArray[np.int32]


class Lattice:
    """The pieces are the alphabet, then every longer stretch that occurs at least `min_count` times."""

    def __init__(self, words: dict[str, int], alphabet: list[str], min_count: int) -> None:
        parts = [
            (word[at : at + _LONGEST_WORD], count)
            for word, count in words.items()
            for at in range(0, len(word), _LONGEST_WORD)
        ]
        text = "".join(part + " " for part, _ in parts)  # the extra position is the word's end
        lengths = np.array([len(part) for part, _ in parts])
        self._word_ends = np.cumsum(lengths + 1) - 1
        self._word_starts = self._word_ends - lengths
        self._word_counts = np.array([count for _, count in parts], np.float64)
        self._size = len(text)
        weights = np.repeat(self._word_counts, lengths + 1)
        room = np.repeat(self._word_ends, lengths + 1) - np.arange(self._size)

        numbers = np.zeros(0x110000, np.int64)
        numbers[code_points("".join(alphabet))] = np.arange(len(alphabet))
        symbols = numbers[code_points(text)]
        starts = np.flatnonzero(room > 0)
        found = symbols[starts]
        self.pieces = list(alphabet)
        counts = [np.bincount(found, weights[starts], len(alphabet))]
        edges = [(starts, starts + 1, found)]
        for length in range(2, _LONGEST_PIECE + 1):
            # A stretch can be frequent only if it is a frequent one and one more symbol.
            fits = room[starts] >= length
            starts = starts[fits]
            keys = found[fits] * len(alphabet) + symbols[starts + length - 1]
            _, first, which = np.unique(keys, return_index=True, return_inverse=True)
            totals = np.bincount(which, weights[starts], len(first))
            frequent = totals >= min_count
            found = (np.cumsum(frequent) - 1 + len(self.pieces))[which][frequent[which]]
            self.pieces += [text[start : start + length] for start in starts[first[frequent]].tolist()]
            starts = starts[frequent[which]]
            counts.append(totals[frequent])
            edges.append((starts, starts + length, found))
        self.occurrences = np.concatenate(counts).astype(np.float64)
        every = _Edges(*(np.concatenate(column).astype(np.int32) for column in zip(*edges, strict=True)))
        offsets = (np.arange(self._size) - np.repeat(self._word_starts, lengths + 1)).astype(np.int8)[
            every.starts
        ]
        # Grouped by how far into its word an edge starts, which is the order to work in.
        self._columns = [
            _Edges(*(part[offsets == offset] for part in every)) for offset in range(int(lengths.max()))
        ]

    def keep(self, alive: NDArray[np.bool_]) -> None:
        self._columns = [_Edges(*(part[alive[edges.pieces]] for part in edges)) for edges in self._columns]

    def expected_counts(self, probabilities: Floats) -> tuple[Floats, float]:
        """Each piece's uses, averaged over all cuts by their probability; and the log-likelihood."""
        forward, backward = np.zeros(self._size), np.zeros(self._size)
        forward[self._word_starts] = 1
        for starts, ends, pieces in self._columns:
            forward[ends] += forward[starts] * probabilities[pieces]
        of_words = forward[self._word_ends]
        backward[self._word_ends] = self._word_counts / of_words
        expected = np.zeros(len(probabilities))
        for starts, ends, pieces in reversed(self._columns):
            onward = probabilities[pieces] * backward[ends]
            np.add.at(backward, starts, onward)
            np.add.at(expected, pieces, forward[starts] * onward)
        return expected, float((self._word_counts * np.log(of_words)).sum())
