"""How many tokens each word on a line takes, and which words take more than is usual."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tessera.tokenizing.words import word_spans

# A word of one token cannot be made cheaper.
_FEWEST_COSTLY = 2


class PricedWord(NamedTuple):
    start: int
    end: int
    tokens: int


def priced_words(text: str, starts: Sequence[int], ends: Sequence[int]) -> Iterator[PricedWord]:
    """`starts` and `ends` are those of the text's tokens. Punctuation around a word is no part of it."""
    for start, end in word_spans(text):
        yield PricedWord(start, end, tokens=bisect_left(starts, end) - bisect_right(ends, start))


def pieces_of_words(text: str, starts: Sequence[int], ends: Sequence[int]) -> set[int]:
    """The numbers of the tokens that are only part of a word."""
    pieces: set[int] = set()
    for word in priced_words(text, starts, ends):
        if word.tokens > 1:
            first = bisect_right(ends, word.start)
            pieces.update(range(first, first + word.tokens))
    return pieces


def costly_from(tokens: int, words: int) -> int:
    """The fewest tokens that are more than a text of this size takes for its average word."""
    return max(_FEWEST_COSTLY, tokens // max(words, 1) + 1)
