"""Find text in the editor's text, whose positions are UTF-16 units and which may hold folds."""

import re
from collections.abc import Iterable, Iterator

from tessera.indexing.folds import FOLD, utf16_length


def literal_pattern(
    text: str, *, match_case: bool, whole_words: bool, folds: bool = False
) -> re.Pattern[str]:
    body = (f"(?:{FOLD})?" if folds else "").join(map(re.escape, text))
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
