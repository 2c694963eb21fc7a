"""Unigram: start with far too many pieces, and drop the ones that are missed least.

Each round has two parts. Expectation-maximisation gives every piece a probability by how often
the corpus uses it. Pruning then removes the pieces whose loss costs the least likelihood.
"""

import heapq
import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from tessera.training.history import Removal, Survivor
from tessera.training.lattice import LONGEST_PIECE, Floats, Integers, Lattice, Mask

_KEPT_A_ROUND = 0.75
_EM_PASSES = 2
_MOST_SEEDS = 400_000
_LEAST_COUNT = 0.01  # so that no symbol of the alphabet becomes impossible
_HARDLY_USED = 0.5  # expected uses in the whole corpus
_DECIMALS = 6
# A history keeps this much of each round, as an early one can have 400,000 pieces.
_SURVIVORS_LISTED = 300
_REMOVALS_LISTED = 200
_STORED_DECIMALS = 3


class ScoredCut(NamedTuple):
    score: float
    pieces: list[str]


class FittedPieces(NamedTuple):
    """One round's pieces with their log probabilities, and how well they suit the corpus."""

    scores: dict[str, float]
    likelihood: float
    expected_tokens: float
    # How often the corpus is expected to use each piece, in the order of `scores`.
    uses: Floats


def best_cut(word: str, scores: Mapping[str, float], longest: int = LONGEST_PIECE) -> ScoredCut:
    """The likeliest way to cut a word into pieces of at most `longest` symbols (Viterbi's method)."""
    # For each beginning of the word, its best score and the pieces that reach it.
    totals = [0.0]
    cuts: list[list[str]] = [[]]
    for end in range(1, len(word) + 1):
        best_total = -math.inf
        best_start = end - 1
        for start in range(max(0, end - longest), end):
            score = scores.get(word[start:end])
            if score is not None and totals[start] + score > best_total:
                best_total = totals[start] + score
                best_start = start
        totals.append(best_total)
        cuts.append([*cuts[best_start], word[best_start:end]])
    return ScoredCut(totals[-1], cuts[-1])


def unigram_rounds(lattice: Lattice, symbols: int, wanted: int) -> Iterator[FittedPieces]:
    """Yields the pieces of each round.

    The first `symbols` pieces are the alphabet and always stay; `wanted` more are left at the end.
    """
    numbers = np.arange(len(lattice.pieces))
    in_alphabet = numbers < symbols
    counts = lattice.occurrences * np.array([len(piece) for piece in lattice.pieces])
    seeds = _worthiest(numbers[symbols:], counts[symbols:], keep=max(_MOST_SEEDS, wanted))
    alive = _including(in_alphabet, seeds)
    while True:
        lattice.keep(alive)
        for _ in range(_EM_PASSES):
            counts, likelihood = lattice.expected_counts(_probabilities(counts, alive))
        scores = _scores(lattice, counts, alive)
        yield FittedPieces(scores, likelihood, expected_tokens=float(counts.sum()), uses=counts[alive])

        removable = numbers[alive & ~in_alphabet]
        if len(removable) <= wanted:
            return
        used = removable[counts[removable] >= _HARDLY_USED]
        if wanted <= len(used) < len(removable) * _KEPT_A_ROUND:
            removable = used  # most are hardly used at all, so their loss needs no working out
        losses = [counts[number] * _loss_per_use(lattice.pieces[number], scores) for number in removable]
        keep = max(wanted, int(len(removable) * _KEPT_A_ROUND))
        alive = _including(in_alphabet, _worthiest(removable, np.array(losses), keep))


def likeliest_survivors(fitted: FittedPieces) -> tuple[Survivor, ...]:
    """A round's likeliest pieces, each with what its removal would lose."""
    scores = fitted.scores
    pieces = list(scores)
    survivors = []
    for place in heapq.nlargest(_SURVIVORS_LISTED, range(len(pieces)), key=lambda each: scores[pieces[each]]):
        piece = pieces[place]
        loss = _rounded(fitted.uses[place] * _loss_per_use(piece, scores)) if len(piece) > 1 else None
        survivors.append(Survivor(piece, scores[piece], loss))
    return tuple(survivors)


def likeliest_removals(before: FittedPieces, after: FittedPieces) -> tuple[Removal, ...]:
    """The likeliest of the pieces that a pruning removed, each with what was lost."""
    scores = before.scores
    removed = [(place, piece) for place, piece in enumerate(scores) if piece not in after.scores]
    removals = []
    for place, piece in heapq.nlargest(_REMOVALS_LISTED, removed, key=lambda each: scores[each[1]]):
        uses = before.uses[place]
        loss = uses * _loss_per_use(piece, scores)
        removals.append(Removal(piece, _rounded(uses), _rounded(loss), _cut_without(piece, scores).pieces))
    return tuple(removals)


def _rounded(figure: float) -> float:
    return round(float(figure), _STORED_DECIMALS)


def _scores(lattice: Lattice, counts: Floats, alive: Mask) -> dict[str, float]:
    """The log probability of each piece that is alive."""
    numbers = np.flatnonzero(alive)
    pieces = [lattice.pieces[number] for number in numbers]
    logarithms = np.log(_probabilities(counts, alive)[numbers]).round(_DECIMALS)
    return dict(zip(pieces, logarithms.tolist(), strict=True))


def _loss_per_use(piece: str, scores: dict[str, float]) -> float:
    """How much less likely the piece's text is when it has to be spelled with smaller pieces."""
    return scores[piece] - _cut_without(piece, scores).score


def _cut_without(piece: str, scores: dict[str, float]) -> ScoredCut:
    return best_cut(piece, scores, longest=len(piece) - 1)


def _probabilities(counts: Floats, alive: Mask) -> Floats:
    kept = np.where(alive, np.maximum(counts, _LEAST_COUNT), 0)
    return kept / float(kept.sum())


def _worthiest(candidates: Integers, worth: Floats, keep: int) -> Integers:
    best_first = np.argsort(-worth.round(_DECIMALS), kind="stable")
    return candidates[best_first[:keep]]


def _including(mask: Mask, numbers: Integers) -> Mask:
    larger = mask.copy()
    larger[numbers] = True
    return larger
