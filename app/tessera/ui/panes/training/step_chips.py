"""A training history at one step, as chips."""

from collections.abc import Container

from PySide6.QtCore import QCoreApplication

from tessera.tokenizing.explaining import longest_matches
from tessera.training.corpus import split_words
from tessera.training.history import CONTINUATION, History
from tessera.training.trainer import SAMPLE_WORDS
from tessera.training.unigram import best_cut
from tessera.ui.widgets.chips import Chip

# With no more rules than this, those that do not fit a word are listed too.
_FEW_RULES = 8


def _tr(text: str) -> str:
    return QCoreApplication.translate("Stepper", text)


def _chips(history: History, tokens: list[str], lit: tuple[str, str] | None = None) -> list[Chip]:
    chips = [Chip(history.shown(token), shade=len(token.removeprefix(CONTINUATION))) for token in tokens]
    place = 0
    while place < len(tokens) - 1:
        if (tokens[place], tokens[place + 1]) == lit:
            chips[place : place + 2] = [chip._replace(look="lit") for chip in chips[place : place + 2]]
            place += 1
        place += 1
    return chips


def corpus_chips(history: History, step: int, *, light: bool) -> list[Chip]:
    """The first words, led by an example of the next merge if they hold none."""
    coming = history.steps[step] if step < len(history.steps) else None
    numbers = [number for number in range(SAMPLE_WORDS) if number in history.words]
    if coming and light and len(numbers) > 12:
        numbers = [coming.word] + [number for number in numbers if number != coming.word]
    chips = []
    for number in numbers:
        word, count = history.words[number]
        tokens = history.rounds[step].cuts[number] if history.rounds else history.replay(word, step)[-1][1]
        first, *rest = _chips(history, tokens, (coming.left, coming.right) if coming and light else None)
        chips += [first._replace(starts_group=True), *rest] + [Chip(f"×{count:,}", look="note")] * (count > 1)
    return chips


def _with_unknowns(history: History, tokens: list[str], known: Container[str]) -> list[Chip]:
    never_seen = _tr("Never seen, so it becomes the unknown token")
    pairs = zip(tokens, _chips(history, tokens), strict=True)
    return [
        chip if token in known else Chip(chip.text, "[UNK]", tooltip=never_seen, look="special")
        for token, chip in pairs
    ]


def trial_chips(history: History, text: str, step: int) -> list[Chip]:
    """A word taken through the rules learned so far."""
    known, chips = set(history.alphabet), []
    for word in map(history.spelled, split_words(text, history.options.split)[:3]):
        if history.rounds:
            cut = best_cut(word, dict.fromkeys(word, -99.0) | history.scores)[1]
            chips += [
                Chip(_tr("With the final pieces:"), look="note", starts_line=True),
                *_with_unknowns(history, cut, history.scores),
            ]
            continue
        states = dict(history.replay(word, step))
        chips.append(Chip(_tr("Start"), look="note", starts_line=True))
        chips += _with_unknowns(history, states[None], known)
        for rank in range(step) if step <= _FEW_RULES else [rank for rank in states if rank is not None]:
            rule = history.steps[rank]
            name = f"{rank + 1}. {history.shown(rule.left)} + {history.shown(rule.right)}"
            if rank in states:
                chips += [Chip(f"{name} →", look="note", starts_group=True), *_chips(history, states[rank])]
            else:
                chips.append(Chip(_tr("{0}: no match").format(name), look="note", starts_group=True))
        if history.options.algorithm == "wordpiece":
            vocabulary = known | {each.token for each in history.steps[:step]}
            found = [
                match.found or ""
                for match in longest_matches([], word, vocabulary.__contains__, CONTINUATION).matches
            ]
            chips.append(Chip(_tr("In use, by longest match:"), look="note", starts_group=True))
            chips += _chips(history, found) if all(found) else [Chip("[UNK]", look="special")]
    return chips
