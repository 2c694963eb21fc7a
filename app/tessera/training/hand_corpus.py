"""How much of a run's corpus can be played by hand. It comes from the history, so no file is read again."""

from collections import Counter

from tessera.training.corpus import Corpus
from tessera.training.history import SAMPLE_WORDS, History

# Tiles at the start. More than the first are too many to search by eye; the second fill a screen.
_MOST_TILES = 1500
_OPENING_TILES = 120


def playable_corpus(history: History) -> Corpus | None:
    """The run's corpus, if it is small enough."""
    words = history.whole_corpus
    if 0 < len(words) <= SAMPLE_WORDS and sum(map(len, words)) <= _MOST_TILES:
        return Corpus(words, history.marker)
    return None


def opening_of(history: History) -> Corpus:
    """The corpus's first distinct words, each with its count in the whole. A very long first word is cut."""
    words: Counter[str] = Counter()
    room = _OPENING_TILES
    for number in history.first_word_numbers:
        word, count = history.words[number]
        if words and len(word) > room:
            break
        words[word[:room]] += count
        room -= len(word)
    return Corpus(dict(words), history.marker)
