"""How many tokens a text takes at every size of a run's vocabulary."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import NamedTuple

from tessera.training.history import SAMPLE_WORDS, History
from tessera.training.recutting import CutToken, Recutter, bytes_of
from tessera.training.runs import TrainedRun

# The work grows with the square of a word's length, and an unsplit text is one long word.
_LONGEST_WORD = 100
_PER = 100


class SizeCurve(NamedTuple):
    """Tokens for every 100 characters, by the number of learned tokens. Empty if there is no text."""

    values: list[float]
    # Whether some of the text is unknown. That counts a token for each symbol, or losing text would pay.
    has_unknowns: bool = False


def size_curve(
    history: History, texts: Iterable[tuple[str, int]], checkpoint: Callable[[], None] = lambda: None
) -> SizeCurve:
    """The curve of some texts, each of which counts a number of times."""
    recutter = Recutter(history)
    words: Counter[str] = Counter()
    characters = 0
    for text, count in texts:
        # With a space after it, or a table's words would weigh more than the same words in a line.
        characters += (len(text) + 1) * count
        for word in recutter.words_of(text):
            for start in range(0, len(word), _LONGEST_WORD):
                words[word[start : start + _LONGEST_WORD]] += count
    if not words:
        return SizeCurve([])
    changes = [0] * (len(history.learned_tokens) + 1)
    has_unknowns = False
    for word, count in words.items():
        checkpoint()
        found = recutter.word_cuts(word)
        before = 0
        for needed, cut in zip(found.needs, found.cuts, strict=True):
            tokens = _charged(cut)
            changes[needed] += (tokens - before) * count
            before = tokens
        has_unknowns = has_unknowns or any(token.is_unknown for token in found.cuts[-1])
    return SizeCurve([tokens * _PER / characters for tokens in accumulate(changes)], has_unknowns)


def _charged(cut: list[CutToken]) -> int:
    return sum(len(token.spelling) if token.is_unknown else 1 for token in cut)


def seen_texts(run: TrainedRun) -> list[tuple[str, int]]:
    """A sample of the corpus. A run that was stored without one has only its corpus's first words."""
    if run.texts.seen:
        return run.texts.seen
    history = run.history
    words = [history.words[number] for number in range(SAMPLE_WORDS) if number in history.words]
    return [(bytes_of(history, word).decode("utf-8", "replace"), count) for word, count in words]


def unseen_texts(run: TrainedRun) -> list[tuple[str, int]]:
    return [(line, 1) for line in run.texts.unseen]
