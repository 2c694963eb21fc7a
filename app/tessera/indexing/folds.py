"""Display-only breaks in enormous paragraphs.

Qt lays out a whole paragraph on every keystroke, so one long line is held in the editor as many
short ones, joined by FOLD. Folds are in the editor's text, so undo needs no help, but they are
never counted, copied or saved.
"""

import re
from collections.abc import Iterator

FOLD_MARK = "\u206f"  # invisible, and deprecated by Unicode, so real texts hardly have it
FOLD = FOLD_MARK + "\n"
_LONGEST_LINE = 20_000
_FOLDED_LINE = 800
_GOOD_PLACE = re.compile(r"[ 。，,](?=\w)")
# How far past the wanted length a good place is looked for.
_REACH = 200


def fold(text: str) -> str:
    """Break the enormous lines. `unfold` undoes that, for any text."""
    if FOLD_MARK in text:
        # A genuine mark at the end of a line is kept apart from its line break by a fold.
        text = text.replace(FOLD, FOLD_MARK + FOLD + "\n")
    parts = []
    done = 0
    for line_start, line_end in _enormous_lines(text):
        for place in _places_to_fold(text, line_start, line_end):
            parts.append(text[done:place])
            done = place
    parts.append(text[done:])
    return FOLD.join(parts)


def _enormous_lines(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each one. Short lines are passed many at a time."""
    start = 0
    while len(text) - start > _LONGEST_LINE:
        last_break = text.rfind("\n", start, start + _LONGEST_LINE)
        if last_break >= 0:
            start = last_break + 1
            continue
        end = text.find("\n", start)
        if end < 0:
            end = len(text)
        yield start, end
        start = end


def _places_to_fold(text: str, start: int, end: int) -> Iterator[int]:
    longest_last_part = _FOLDED_LINE * 3 // 2
    while end - start > longest_last_part:
        wanted = start + _FOLDED_LINE
        good_place = _GOOD_PLACE.search(text, wanted, wanted + _REACH)
        start = good_place.end() if good_place else wanted
        yield start


def unfold(text: str) -> str:
    return text.replace(FOLD, "")


def utf16_length(text: str) -> int:
    """The length as Qt counts it."""
    if text.isascii():
        return len(text)
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
