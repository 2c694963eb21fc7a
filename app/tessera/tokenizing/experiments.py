"""Small experiments for a class: guessing a count, cutting bytes short and shuffling tokens."""

import random
from enum import StrEnum

_CHARACTERS_PER_TOKEN = 4
_WORDS_PER_TOKEN = 0.75
_UNPRINTABLE = "□"


class ByteReading(StrEnum):
    """An encoding to read bytes in. The value is both its label and its codec's name."""

    UTF_8 = "UTF-8"
    LATIN_1 = "Latin-1"


def guess_from_characters(characters: int) -> int:
    """The rule of thumb that a token is four characters."""
    return round(characters / _CHARACTERS_PER_TOKEN)


def guess_from_words(words: int) -> int:
    """The rule of thumb that a token is three quarters of a word."""
    return round(words / _WORDS_PER_TOKEN)


def read_bytes_as(data: bytes, reading: ByteReading) -> str:
    """The text that the bytes make, with a mark for each broken or unprintable character."""
    text = data.decode(reading, "replace")
    return "".join(char if char.isprintable() else _UNPRINTABLE for char in text)


def shuffled(ids: list[int]) -> list[int]:
    """The IDs in another order, if they have one."""
    if len(set(ids)) < 2:
        return ids
    order = ids
    while order == ids:
        order = random.sample(ids, len(ids))
    return order
