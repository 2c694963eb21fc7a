"""Find text in the editor's text, whose positions are UTF-16 units and which may hold folds."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from tessera.indexing.folds import FOLD, fold, utf16_length

# Keyboards have straight quotes, and manuscripts curly ones.
_ANY_QUOTE = {"'": "['‘’]", '"': '["“”]'}


def literal_pattern(
    text: str, *, match_case: bool, whole_words: bool, folds: bool = False
) -> re.Pattern[str]:
    body = (f"(?:{FOLD})?" if folds else "").join(_ANY_QUOTE.get(char) or re.escape(char) for char in text)
    return re.compile(rf"(?<!\w){body}(?!\w)" if whole_words else body, 0 if match_case else re.IGNORECASE)


def utf16_ranges(text: str, ranges: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Ascending ranges of characters, as the editor numbers them."""
    if utf16_length(text) == len(text):
        yield from ranges
        return
    character = unit = 0
    for start, end in ranges:
        unit += utf16_length(text[character:start])
        character = start
        yield unit, unit + utf16_length(text[start:end])


def character_positions(text: str, positions: list[int]) -> list[int]:
    """The editor's positions, as Python numbers them."""
    if not positions or utf16_length(text) == len(text):
        return positions
    wide_ends = [
        match.end() + number + 1 for number, match in enumerate(re.finditer("[\U00010000-\U0010ffff]", text))
    ]
    return [position - bisect_right(wide_ends, position) for position in positions]


def editor_positions(text: str, line_starts: list[int]) -> list[int]:
    """Where the starts of some lines will be, once the text is in the editor."""
    return list(accumulate(utf16_length(fold(text[start:end])) for start, end in pairwise([0, *line_starts])))
