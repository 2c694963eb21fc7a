"""How one word became its tokens, worked out step by step for people to follow."""

import heapq
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import AnyStr, NamedTuple

_RIVALS = 5
_LONGEST_PIECE = 64
# The libraries score an unknown character this far below their lowest entry.
_UNKNOWN_PENALTY = 10


class Merge(NamedTuple):
    """The pieces at `place` and the one after it join, by the tokenizer's merge of this number.

    Merges are numbered from 1 in the order learned, here as in training. The number is never an ID.
    """

    place: int
    number: int


class Match(NamedTuple):
    """One WordPiece step: the longer candidates that the vocabulary lacks, then the one found."""

    missed: list[str]
    found: str | None


class Segmentation(NamedTuple):
    pieces: list[str]
    scores: list[float]

    @property
    def total(self) -> float:
        return sum(self.scores)

    def followed_by(self, piece: str, score: float) -> "Segmentation":
        return Segmentation([*self.pieces, piece], [*self.scores, score])


class Explanation(NamedTuple):
    """A word's IDs, and the steps that led to them.

    BPE fills `symbols` and `merges`, WordPiece `matches`, and Unigram `splits`, best first.
    """

    ids: list[int]
    symbols: tuple[bytes, ...] = ()
    merges: tuple[Merge, ...] = ()
    matches: tuple[Match, ...] = ()
    splits: tuple[Segmentation, ...] = ()
    # The ID of each piece on the way that is in the vocabulary: by its bytes for BPE, else by its spelling.
    piece_ids: Mapping[bytes | str, int] = {}

    def after(self, merges: int) -> list[bytes]:
        """BPE's pieces once this many merges are made."""
        pieces = list(self.symbols)
        for merge in self.merges[:merges]:
            _join_at(pieces, merge.place)
        return pieces

    @property
    def merges_tell_all(self) -> bool:
        """Whether the merges alone give the tokens. A word may be listed whole, or fall back to bytes."""
        return len(self.after(len(self.merges))) == len(self.ids)


def replay_bpe(
    ids: list[int], symbols: list[bytes], number_of: Callable[[bytes, bytes], int | None]
) -> Explanation:
    """Again and again, join the neighbours whose merge has the lowest number, leftmost first."""
    pieces = list(symbols)
    merges: list[Merge] = []
    while True:
        numbers = (number_of(left, right) for left, right in pairwise(pieces))
        candidates = [(number, place) for place, number in enumerate(numbers) if number is not None]
        if not candidates:
            return Explanation(ids, symbols=tuple(symbols), merges=tuple(merges))
        number, place = min(candidates)
        merges.append(Merge(place, number))
        _join_at(pieces, place)


def with_merged_ids(
    explanation: Explanation, spellings: list[AnyStr], id_of: Callable[[AnyStr], int | None]
) -> Explanation:
    """Look up BPE's symbols, which the vocabulary spells as given, and each piece that a merge made."""
    pieces = list(explanation.symbols)
    spelled = list(spellings)
    found = dict(zip(pieces, map(id_of, spelled), strict=True))
    for place, _ in explanation.merges:
        _join_at(pieces, place)
        _join_at(spelled, place)
        found[pieces[place]] = id_of(spelled[place])
    return explanation._replace(piece_ids={data: each for data, each in found.items() if each is not None})


def with_listed_ids(explanation: Explanation, id_of: Callable[[str], int | None]) -> Explanation:
    """Look up the pieces that WordPiece found, or those of Unigram's splits."""
    pieces = [match.found for match in explanation.matches if match.found]
    pieces += [piece for split in explanation.splits for piece in split.pieces]
    found = {piece: id_of(piece) for piece in pieces}
    return explanation._replace(piece_ids={raw: each for raw, each in found.items() if each is not None})


def _join_at(pieces: list[AnyStr], place: int) -> None:
    pieces[place : place + 2] = [pieces[place] + pieces[place + 1]]


def longest_matches(ids: list[int], word: str, known: Callable[[str], bool], prefix: str) -> Explanation:
    """Take the longest known stretch from the left, then do the same with the rest, behind the prefix."""
    matches = []
    start = 0
    while start < len(word):
        match = _longest_match(word[start:], known, prefix if start else "")
        matches.append(match)
        if match.found is None:
            break
        # Each miss left one more character for the next step.
        start = len(word) - len(match.missed)
    return Explanation(ids, matches=tuple(matches))


def _longest_match(rest: str, known: Callable[[str], bool], prefix: str) -> Match:
    missed: list[str] = []
    for end in range(len(rest), 0, -1):
        candidate = prefix + rest[:end]
        if known(candidate):
            return Match(missed, found=candidate)
        missed.append(candidate)
    return Match(missed, found=None)


def best_splits(ids: list[int], word: str, scores: Mapping[str, float]) -> Explanation:
    """The highest-scoring ways to cut a word. A character with no entry scores as the libraries' unknown."""
    has_unknown = any(char not in scores for char in word)
    unknown_score = min(scores.values()) - _UNKNOWN_PENALTY if has_unknown else 0.0
    # best[n] holds the best splits of the first n characters.
    best = [[Segmentation(pieces=[], scores=[])]]
    for end in range(1, len(word) + 1):
        options = []
        for start in range(max(0, end - _LONGEST_PIECE), end):
            piece = word[start:end]
            if piece in scores or len(piece) == 1:
                score = scores.get(piece, unknown_score)
                options += [split.followed_by(piece, score) for split in best[start]]
        best.append(heapq.nlargest(_RIVALS, options, key=lambda split: split.total))
    return Explanation(ids, splits=tuple(best[-1]))
