"""Run one algorithm on a corpus and record its history."""

import math
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from tessera.tokenizing.spelling import to_byte_glyphs
from tessera.training.bpe import bpe_steps
from tessera.training.corpus import Corpus
from tessera.training.history import CONTINUATION, History, Round, StopReason, starting_symbols
from tessera.training.options import Options
from tessera.training.pairs import Pairs
from tessera.training.wordpiece import wordpiece_steps

SAMPLE_WORDS = 80
_LONGEST_SAMPLE = 300
_REMOVALS_LISTED = 200
_REPORT_EVERY = 25


class TrainingProgress(NamedTuple):
    """`points` are new since the last report: (score, tokens left), or Unigram's (size, likelihood)."""

    stage: str  # reading or learning
    fraction: float
    points: tuple[tuple[float, float], ...] = ()


ProgressCallback = Callable[[TrainingProgress], object]


def train(corpus: Corpus, options: Options, report: ProgressCallback = lambda _: None) -> History:
    words = list(corpus.words.items())
    alphabet = _alphabet(corpus, options)
    wanted = options.entries_to_learn(len(alphabet))
    history = History(
        options, corpus.marker, alphabet, sum(len(word) * count for word, count in words), {}, len(words)
    )
    for number, (word, count) in enumerate(words[:SAMPLE_WORDS]):
        history.words[number] = (word[:_LONGEST_SAMPLE], count)
    if options.algorithm == "unigram":
        _prune(history, corpus, wanted, report)
    else:
        _merge(history, words, wanted, report)
    return history


def _alphabet(corpus: Corpus, options: Options) -> list[str]:
    if options.units == "characters":
        return list(
            dict.fromkeys(symbol for word in corpus.words for symbol in starting_symbols(word, options))
        )
    glyphs = list(to_byte_glyphs(bytes(range(256))))
    return glyphs + [CONTINUATION + glyph for glyph in glyphs if options.algorithm == "wordpiece"]


def _merge(history: History, words: list[tuple[str, int]], wanted: int, report: ProgressCallback) -> None:
    options, steps = history.options, history.steps
    pairs = Pairs(((starting_symbols(word, options), count) for word, count in words), history.alphabet)
    algorithm = bpe_steps if options.algorithm == "bpe" else wordpiece_steps
    for step in islice(algorithm(pairs, options.min_count), wanted):
        steps.append(step)
        word, count = words[step.word]
        history.words[step.word] = (word[:_LONGEST_SAMPLE], count)
        if len(steps) % _REPORT_EVERY == 0:
            points = tuple((recent.score, recent.tokens_left) for recent in steps[-_REPORT_EVERY:])
            report(TrainingProgress("learning", len(steps) / wanted, points))
    if len(steps) < wanted:
        history.stop_reason = StopReason.BELOW_MIN_COUNT if pairs.any_left() else StopReason.NO_PAIRS_LEFT


def _prune(history: History, corpus: Corpus, wanted: int, report: ProgressCallback) -> None:
    from tessera.training.lattice import Lattice
    from tessera.training.unigram import best_cut, unigram_rounds

    symbols = len(history.alphabet)
    lattice = Lattice(corpus.words, history.alphabet, history.options.min_count)
    for scores, likelihood, tokens in unigram_rounds(lattice, symbols, wanted):
        gone = sorted(
            (piece for piece in history.scores if piece not in scores),
            key=lambda piece: -history.scores[piece],
        )
        cuts = [best_cut(word, scores)[1] for word, _ in history.words.values()]
        history.rounds.append(
            Round(len(scores), round(likelihood, 3), round(tokens), gone[:_REMOVALS_LISTED], cuts)
        )
        history.scores = scores
        span = math.log(history.rounds[0].size / (symbols + wanted))
        fraction = math.log(history.rounds[0].size / len(scores)) / span if span > 0 else 1
        report(TrainingProgress("learning", fraction, ((len(scores), likelihood),)))
    if len(history.scores) != symbols + wanted:
        history.stop_reason = StopReason.BELOW_MIN_COUNT
