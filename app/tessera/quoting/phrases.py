"""The phrases that a text repeats, and what they cost in all."""

import collections
from collections.abc import Iterator
from typing import NamedTuple

import regex

from tessera.tokenizing.counters import Checkpoint, Counter, carry_on

# A word with any marks after it that do not end a sentence. In Chinese and Japanese, a character.
_WORD = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}]|[[\w’'-]--[\p{Han}\p{Hiragana}\p{Katakana}]]+", regex.V1
)
_ENDS_PHRASE = regex.compile(r"[.!?\n。！？]")
_FEWEST_WORDS = 3
_MOST_WORDS = 40
# A phrase is not listed if one word more covers this share of its uses.
_MOSTLY = 0.8
_MOST_PRICED = 2000
_WORDS_BETWEEN_CHECKS = 5000


class PhraseCost(NamedTuple):
    phrase: str
    uses: int
    tokens: int

    @property
    def tokens_each(self) -> float:
        return self.tokens / self.uses


class _Words:
    """A text's words in lower case. None stands between two that no phrase joins."""

    def __init__(self, text: str, checkpoint: Checkpoint) -> None:
        self.words: list[str | None] = [None]
        self.spans = [(0, 0)]
        end = 0
        for match in _WORD.finditer(text):
            if len(self.words) % _WORDS_BETWEEN_CHECKS == 0:
                checkpoint()
            if _ENDS_PHRASE.search(text, end, match.start()):
                self._add(None, (end, end))
            self._add(match[0].casefold(), match.span())
            end = match.end()
        self._add(None, (end, end))

    def _add(self, word: str | None, span: tuple[int, int]) -> None:
        self.words.append(word)
        self.spans.append(span)


def repeated_phrases(counter: Counter, text: str, checkpoint: Checkpoint = carry_on) -> list[PhraseCost]:
    """Dearest in all first. Letter case and commas make no other phrase."""
    found = _Words(text, checkpoint)
    repeats = sorted(_repeats(found.words, checkpoint), key=lambda repeat: -repeat[0] * len(repeat[1]))
    costs = []
    for length, places in repeats[:_MOST_PRICED]:
        checkpoint()
        spellings = collections.Counter(
            text[found.spans[place][0] : found.spans[place + length - 1][1]] for place in places
        )
        tokens = sum(times * _tokens_in_text(counter, spelling) for spelling, times in spellings.items())
        [(usual, _)] = spellings.most_common(1)
        costs.append(PhraseCost(usual, len(places), tokens))
    return sorted(costs, key=lambda cost: -cost.tokens)


def _repeats(words: list[str | None], checkpoint: Checkpoint) -> Iterator[tuple[int, list[int]]]:
    """Each repeated phrase's length and places. A phrase grows a word at a time, while it still repeats."""
    growing = [(0, list(range(len(words))))]
    while growing:
        checkpoint()
        length, places = growing.pop()
        longer = _by_word(words, places, length) if length < _MOST_WORDS else []
        growing += [(length + 1, group) for group in longer]
        if length < _FEWEST_WORDS:
            continue
        largest = max(map(len, longer + _by_word(words, places, -1)), default=0)
        apart = _without_overlaps(places, length)
        if largest < len(places) * _MOSTLY and len(apart) > 1:
            yield length, apart


def _by_word(words: list[str | None], places: list[int], distance: int) -> list[list[int]]:
    """The places, grouped by the word that stands this far from them. A group has at least two."""
    groups = collections.defaultdict(list)
    for place in places:
        groups[words[place + distance]].append(place)
    return [group for word, group in groups.items() if word is not None and len(group) > 1]


def _without_overlaps(places: list[int], length: int) -> list[int]:
    apart = places[:1]
    for place in places[1:]:
        if place >= apart[-1] + length:
            apart.append(place)
    return apart


def _tokens_in_text(counter: Counter, phrase: str) -> int:
    """As it stands after another word."""
    is_unspaced = " " not in phrase
    return counter.count_part(phrase if is_unspaced else f" {phrase}", continues=not is_unspaced)
