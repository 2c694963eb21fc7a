"""A run's tokenizer at a smaller size. A size is given as the number of learned tokens that are kept."""

import dataclasses

from msgspec.structs import replace

from tessera.training.history import SAMPLE_WORDS, History, StopReason
from tessera.training.options import Algorithm, Options


def fixed_entries(history: History) -> int:
    """The entries that every size has: the unknown one, the starting symbols and the special tokens."""
    return history.first_id + len(history.alphabet) + len(history.options.special_tokens)


def full_size(history: History) -> int:
    return fixed_entries(history) + len(history.learned_tokens)


def kept_at(history: History, learned: int) -> History:
    """The run with only its first merges, or with only Unigram's likeliest pieces. No token's ID changes."""
    if learned >= len(history.learned_tokens):
        return history
    options = _asking_for(history, learned)
    smaller = replace(history, options=options, stop_reason=StopReason.SIZE_REACHED)
    if options.algorithm is Algorithm.UNIGRAM:
        kept = {*history.alphabet, *history.learned_tokens[:learned]}
        scores = {piece: score for piece, score in history.scores.items() if piece in kept}
        return replace(smaller, scores=scores)
    steps = history.steps[:learned]
    wanted = {*range(SAMPLE_WORDS), *(step.word for step in steps)}
    words = {number: word for number, word in history.words.items() if number in wanted}
    return replace(smaller, steps=steps, words=words)


def _asking_for(history: History, learned: int) -> Options:
    """The options that ask for this size, in the measure that the run was given."""
    if history.options.vocab_size is None:
        return dataclasses.replace(history.options, merges=learned)
    return dataclasses.replace(history.options, vocab_size=fixed_entries(history) + learned)
