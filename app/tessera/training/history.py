"""What a training run did, step by step. The chart, the stepper, the lessons and export all read this."""

import json
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, to_builtins

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.storage.schema import SchemaError, convert_whole
from tessera.storage.versioned import read_versioned
from tessera.tokenizing.spelling import from_byte_glyphs, readable, to_byte_glyphs
from tessera.training.options import Options

_VERSION = 1
CONTINUATION = "##"


class StopReason(StrEnum):
    SIZE_REACHED = "size_reached"
    BELOW_MIN_COUNT = "below_min_count"
    NO_PAIRS_LEFT = "no_pairs_left"


class Candidate(NamedTuple):
    left: str
    right: str
    occurrences: int
    score: float


class MergeStep(NamedTuple):
    left: str
    right: str
    occurrences: int
    score: float
    token: str
    tokens_left: int
    # The number of the first word that has the pair.
    word: int
    rivals: list[Candidate]

    @property
    def tie(self) -> bool:
        return bool(self.rivals) and self.rivals[0].score == self.score


class Round(NamedTuple):
    size: int
    likelihood: float
    tokens_left: int
    removed: list[str]
    cuts: list[list[str]]


class History(Struct, dict=True):
    """Tokens are spelled as in tokenizer.json; `shown` gives the spelling for people."""

    options: Options
    marker: str
    alphabet: list[str]
    start_tokens: int
    # Some of the corpus's words with their counts, by their number: the first ones, and an example a step.
    words: dict[int, tuple[str, int]]
    distinct_words: int
    steps: list[MergeStep] = []
    rounds: list[Round] = []
    scores: dict[str, float] = {}
    stop_reason: StopReason = StopReason.SIZE_REACHED

    @property
    def first_id(self) -> int:
        """The unknown entry, where there is one, is ID 0."""
        return int(self.options.has_unknown)

    def id_of_step(self, step: int) -> int:
        return self.first_id + len(self.alphabet) + step

    def tokens_after(self, steps: int) -> int:
        return self.steps[steps - 1].tokens_left if steps else self.start_tokens

    def symbols_of(self, word: str) -> list[str]:
        return starting_symbols(word, self.options)

    def spelled(self, word: str) -> str:
        return (
            to_byte_glyphs(word.encode("utf-8", "replace"))
            if self.options.units == "bytes"
            else word.replace(" ", self.marker)
        )

    def shown(self, token: str) -> str:
        data = (
            from_byte_glyphs(token)
            if self.options.units == "bytes"
            else token.replace(self.marker, " ").encode()
        )
        return readable(data)

    @cached_property
    def _ranks(self) -> dict[tuple[str, str], int]:
        return {(step.left, step.right): rank for rank, step in enumerate(self.steps)}

    def replay(self, word: str, steps: int) -> list[tuple[int | None, list[str]]]:
        """A word's symbols, then its tokens after each of the first `steps` rules that changes it."""
        tokens = self.symbols_of(word)
        states: list[tuple[int | None, list[str]]] = [(None, tokens)]
        while (
            rank := min((self._ranks.get(pair, steps) for pair in pairwise(tokens)), default=steps)
        ) < steps:
            step, merged = self.steps[rank], tokens[:1]
            for token in tokens[1:]:
                if (merged[-1], token) == (step.left, step.right):
                    merged[-1] = step.token
                else:
                    merged.append(token)
            tokens = merged
            states.append((rank, tokens))
        return states

    def stop_message(self) -> str:
        done = f"{len(self.steps):,} merge{'s' * (len(self.steps) != 1)}"
        if self.options.algorithm == "unigram":
            if self.stop_reason == "size_reached":
                return f"Pruned to the wanted size in {len(self.rounds):,} rounds."
            return f"Stopped at {len(self.scores):,} pieces: the corpus has no more that occur often enough."
        return {
            "size_reached": f"Reached the wanted size after {done}.",
            "below_min_count": (
                f"Stopped after {done}: no pair is left that occurs {self.options.min_count} times or more."
            ),
            "no_pairs_left": f"Stopped after {done}: every word is one token, so no pair is left.",
        }[self.stop_reason]

    def to_json(self) -> bytes:
        return json.dumps(to_builtins(self) | {"version": _VERSION}).encode()


def starting_symbols(word: str, options: Options) -> list[str]:
    if options.algorithm == "wordpiece":
        return [*word[:1], *(CONTINUATION + char for char in word[1:])]
    return list(word)


def read_history(path: Path) -> History:
    """A history is used whole or not at all, as each step builds on those before it."""
    try:
        history = convert_whole(read_versioned(path, _VERSION), History)
    except SchemaError as error:
        raise _damaged(path, str(error)) from error
    if not _is_consistent(history):
        raise _damaged(path, tr("its steps and its words do not agree"))
    return history


def _is_consistent(history: History) -> bool:
    if not all(word for word, _ in history.words.values()):
        return False
    for step in history.steps:
        if step.word not in history.words or not (step.left and step.right and step.score > 0):
            return False
    for each in history.rounds:
        if each.size < 1 or not all(each.cuts) or set(history.words) != set(range(len(each.cuts))):
            return False
    return not (history.steps and history.rounds)


def _damaged(path: Path, fault: str) -> TesseraError:
    message = tr("The training history {file} is damaged ({fault}). The tokenizer itself still works.")
    return TesseraError(message.format(file=path, fault=fault))
