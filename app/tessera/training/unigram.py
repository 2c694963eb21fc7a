"""Unigram: start with far too many pieces, and drop the ones that are missed least.

Each round has two parts. Expectation-maximisation gives every piece a probability by how often
the corpus uses it. Pruning then removes the pieces whose loss costs the least likelihood.
"""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from tessera.training.lattice import LONGEST_PIECE, Floats, Integers, Lattice, Mask

_KEPT_A_ROUND = 0.75
_EM_PASSES = 2
_MOST_SEEDS = 400_000
_LEAST_COUNT = 0.01  # so that no symbol of the alphabet becomes impossible
_HARDLY_USED = 0.5  # expected uses in the whole corpus
_DECIMALS = 6


class ScoredCut(NamedTuple):
    score: float
    pieces: list[str]


class FittedPieces(NamedTuple):
    """One round's pieces with their log probabilities, and how well they suit the corpus."""

    scores: dict[str, float]
    likelihood: float
    expected_tokens: float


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
        yield FittedPieces(scores, likelihood, expected_tokens=float(counts.sum()))

        removable = numbers[alive & ~in_alphabet]
        if len(removable) <= wanted:
            return
        used = removable[counts[removable] >= _HARDLY_USED]
        if wanted <= len(used) < len(removable) * _KEPT_A_ROUND:
            removable = used  # most are hardly used at all, so their loss needs no working out
        losses = [counts[number] * _loss_per_use(lattice.pieces[number], scores) for number in removable]
        keep = max(wanted, int(len(removable) * _KEPT_A_ROUND))
        alive = _including(in_alphabet, _worthiest(removable, np.array(losses), keep))


def _scores(lattice: Lattice, counts: Floats, alive: Mask) -> dict[str, float]:
    """The log probability of each piece that is alive."""
    numbers = np.flatnonzero(alive)
    pieces = [lattice.pieces[number] for number in numbers]
    logarithms = np.log(_probabilities(counts, alive)[numbers]).round(_DECIMALS)
    return dict(zip(pieces, logarithms.tolist(), strict=True))


def _loss_per_use(piece: str, scores: dict[str, float]) -> float:
    """How much less likely the piece's text is when it has to be spelled with smaller pieces."""
    return scores[piece] - best_cut(piece, scores, longest=len(piece) - 1).score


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
