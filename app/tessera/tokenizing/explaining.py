"""How one word became its tokens, worked out step by step for people to follow."""

import heapq
from collections.abc import Callable, Mapping
from typing import NamedTuple

_RIVALS = 5
_LONGEST_PIECE = 64


class Merge(NamedTuple):
    """The pieces at `place` and the one after it join, by the rule of this rank."""

    place: int
    rank: int


class Match(NamedTuple):
    """One WordPiece step: the longer candidates that the vocabulary lacks, then the one found."""

    missed: list[str]
    found: str | None


class Segmentation(NamedTuple):
    pieces: list[str]
    scores: list[float]


class Explanation(NamedTuple):
    """BPE fills `symbols` and `merges`, WordPiece `matches`, and Unigram `splits`, best first."""

    ids: list[int]
    symbols: tuple[bytes, ...] = ()
    merges: tuple[Merge, ...] = ()
    matches: tuple[Match, ...] = ()
    splits: tuple[Segmentation, ...] = ()

    def after(self, merges: int) -> list[bytes]:
        pieces = list(self.symbols)
        for place, _ in self.merges[:merges]:
            pieces[place : place + 2] = [pieces[place] + pieces[place + 1]]
        return pieces


def replay_bpe(
    ids: list[int], symbols: list[bytes], rank_of: Callable[[bytes, bytes], int | None]
) -> Explanation:
    """Again and again, join the neighbours whose rule has the lowest rank, leftmost first."""
    pieces = list(symbols)
    merges: list[Merge] = []
    while True:
        ranks = (rank_of(*pieces[place : place + 2]) for place in range(len(pieces) - 1))
        candidates = [(rank, place) for place, rank in enumerate(ranks) if rank is not None]
        if not candidates:
            return Explanation(ids, tuple(symbols), tuple(merges))
        rank, place = min(candidates)
        merges.append(Merge(place, rank))
        pieces[place : place + 2] = [pieces[place] + pieces[place + 1]]


def longest_matches(ids: list[int], word: str, known: Callable[[str], bool], prefix: str) -> Explanation:
    matches = []
    start = 0
    while start < len(word):
        candidates = [prefix * (start > 0) + word[start:end] for end in range(len(word), start, -1)]
        hit = next((place for place, candidate in enumerate(candidates) if known(candidate)), None)
        matches.append(Match(candidates[:hit], None if hit is None else candidates[hit]))
        start = len(word) - (hit or 0)
    return Explanation(ids, matches=tuple(matches))


def best_splits(ids: list[int], word: str, scores: Mapping[str, float]) -> Explanation:
    """The highest-scoring ways to cut a word. A character with no entry scores as the libraries' unknown."""
    unknown = 0.0 if all(char in scores for char in word) else min(scores.values()) - 10
    best: list[list[Segmentation]] = [[Segmentation([], [])]]
    for end in range(1, len(word) + 1):
        options = [
            Segmentation([*split.pieces, piece], [*split.scores, scores.get(piece, unknown)])
            for start in range(max(0, end - _LONGEST_PIECE), end)
            if (piece := word[start:end]) in scores or len(piece) == 1
            for split in best[start]
        ]
        best.append(heapq.nlargest(_RIVALS, options, key=lambda split: sum(split.scores)))
    return Explanation(ids, splits=tuple(best[-1]))
