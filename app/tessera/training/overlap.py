"""The learned tokens that some runs share, and those that they do not."""

from collections.abc import Sequence
from typing import NamedTuple

from tessera.training.history import CONTINUATION, History
from tessera.training.options import Algorithm
from tessera.training.recutting import bytes_of


class OwnedToken(NamedTuple):
    # The place of its run among those compared.
    run: int
    spelling: str


class Overlap(NamedTuple):
    """Each list is in the order of learning. A shared token is spelled as the first run that has it does."""

    in_all: list[OwnedToken]
    # In more than one run, but not in all.
    in_some: list[OwnedToken]
    only_in: list[list[OwnedToken]]


def overlap(histories: Sequence[History]) -> Overlap:
    """Tokens are matched by their letters, because each method marks the start of a word in its own way."""
    vocabularies = [{_letters(history, token) for token in history.token_ids} for history in histories]
    found = Overlap([], [], [[] for _ in histories])
    listed = set()
    for number, history in enumerate(histories):
        for token in history.learned_tokens:
            letters = _letters(history, token)
            if letters in listed:
                continue
            listed.add(letters)
            owners = sum(letters in vocabulary for vocabulary in vocabularies)
            if owners == len(histories):
                found.in_all.append(OwnedToken(number, token))
            elif owners == 1:
                found.only_in[number].append(OwnedToken(number, token))
            else:
                found.in_some.append(OwnedToken(number, token))
    return found


def _letters(history: History, token: str) -> bytes:
    if history.options.algorithm is Algorithm.WORDPIECE:
        token = token.removeprefix(CONTINUATION) or token
    text = bytes_of(history, token)
    return text.removeprefix(b" ") or text
