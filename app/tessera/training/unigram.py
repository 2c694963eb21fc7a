"""Unigram: start with far too many pieces, and drop the ones that are missed least.

Each round has two parts. Expectation-maximisation gives every piece a probability by how often
the corpus uses it. Pruning then removes the pieces whose loss costs the least likelihood.
"""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from tessera.training.lattice import Floats, Lattice

_KEPT_A_ROUND = 0.75
_EM_PASSES = 2
_MOST_SEEDS = 400_000
_LEAST_COUNT = 0.01  # so that no symbol of the alphabet becomes impossible


def best_cut(word: str, scores: Mapping[str, float], longest: int = 16) -> tuple[float, list[str]]:
    """The likeliest way to cut a word into pieces of at most `longest` symbols (Viterbi's method)."""
    best: list[tuple[float, list[str]]] = [(0.0, [])]
    for end in range(1, len(word) + 1):
        top, cut = -math.inf, end - 1
        for start in range(max(0, end - longest), end):
            score = scores.get(word[start:end])
            if score is not None and best[start][0] + score > top:
                top, cut = best[start][0] + score, start
        best.append((top, [*best[cut][1], word[cut:end]]))
    return best[-1]


def unigram_rounds(
    lattice: Lattice, symbols: int, wanted: int
) -> Iterator[tuple[dict[str, float], float, float]]:
    """Yields each round's scores (log probabilities), log-likelihood and expected number of tokens.

    The first `symbols` pieces are the alphabet and always stay; `wanted` more are left at the end.
    """
    counts = lattice.occurrences * np.array([len(piece) for piece in lattice.pieces])
    alive = _with_best(
        np.arange(symbols, len(counts)), counts[symbols:], max(_MOST_SEEDS, wanted), symbols, len(counts)
    )
    while True:
        lattice.keep(alive)
        for _ in range(_EM_PASSES):
            counts, likelihood = lattice.expected_counts(_probabilities(counts, alive))
        numbers = np.flatnonzero(alive)
        logs = np.log(_probabilities(counts, alive)[numbers]).round(6)
        scores = dict(zip((lattice.pieces[number] for number in numbers), logs.tolist(), strict=True))
        yield scores, likelihood, float(counts.sum())

        removable = numbers[symbols:]
        if len(removable) <= wanted:
            return
        used = removable[counts[removable] >= 0.5]
        if wanted <= len(used) < len(removable) * _KEPT_A_ROUND:
            removable = used  # most are hardly used at all, so their loss needs no working out
        losses = np.array(
            [counts[number] * _loss_per_use(lattice.pieces[number], scores) for number in removable]
        )
        alive = _with_best(
            removable, losses, max(wanted, int(len(removable) * _KEPT_A_ROUND)), symbols, len(counts)
        )


def _loss_per_use(piece: str, scores: dict[str, float]) -> float:
    """How much less likely the piece's text is when it has to be spelled with smaller pieces."""
    return scores[piece] - best_cut(piece, scores, len(piece) - 1)[0]


def _probabilities(counts: Floats, alive: "np.typing.NDArray[np.bool_]") -> Floats:
    kept = np.where(alive, np.maximum(counts, _LEAST_COUNT), 0)
    return kept / float(kept.sum())


def _with_best(
    candidates: "np.typing.NDArray[np.intp]", worth: Floats, keep: int, symbols: int, size: int
) -> "np.typing.NDArray[np.bool_]":
    alive = np.arange(size) < symbols
    alive[candidates[np.argsort(-worth.round(6), kind="stable")[:keep]]] = True
    return alive
