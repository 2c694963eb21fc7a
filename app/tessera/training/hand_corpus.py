"""How much of a run's corpus can be played by hand. It comes from the history, so no file is read again."""

from collections import Counter

from tessera.training.corpus import Corpus
from tessera.training.history import SAMPLE_WORDS, History

# Tiles at the start. More than the first are too many to search by eye; the second fill a screen.
_MOST_TILES = 1500
_OPENING_TILES = 120


def whole_corpus(history: History) -> Corpus | None:
    """The run's corpus, if it is small enough."""
    words = dict(_first_words(history))
    is_whole = sum(len(word) * count for word, count in words.items()) == history.start_tokens
    if is_whole and sum(map(len, words)) <= _MOST_TILES:
        return Corpus(words, history.marker)
    return None


def opening_of(history: History) -> Corpus:
    """The corpus's first distinct words, each with its count in the whole. A very long first word is cut."""
    words: Counter[str] = Counter()
    room = _OPENING_TILES
    for word, count in _first_words(history):
        if words and len(word) > room:
            break
        words[word[:room]] += count
        room -= len(word)
    return Corpus(dict(words), history.marker)


def _first_words(history: History) -> list[tuple[str, int]]:
    return [history.words[number] for number in range(SAMPLE_WORDS) if number in history.words]
