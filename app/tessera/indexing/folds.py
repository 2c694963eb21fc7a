"""Display-only breaks in enormous paragraphs.

Qt lays out a whole paragraph on every keystroke, so one long line is held in the editor as many
short ones, joined by FOLD. Folds are in the editor's text, so undo needs no help, but they are
never counted, copied or saved.
"""

import re

FOLD_MARK = "\u206f"  # invisible, and deprecated by Unicode, so real texts hardly have it
FOLD = FOLD_MARK + "\n"
_LONGEST_LINE = 20_000
_FOLDED_LINE = 800
_GOOD_PLACE = re.compile(r"[ 。，,](?=\w)")


def fold(text: str) -> str:
    """The inverse of `unfold`, for any text."""
    # A genuine mark at the end of a line is kept apart from its line break by a fold.
    text = text.replace(FOLD, FOLD_MARK + FOLD + "\n") if FOLD_MARK in text else text
    parts = []
    done = line_start = 0
    while len(text) - line_start > _LONGEST_LINE:
        last_break = text.rfind("\n", line_start, line_start + _LONGEST_LINE)
        if last_break >= 0:
            line_start = last_break + 1
            continue
        line_end = text.find("\n", line_start) % (len(text) + 1)
        while line_end - line_start > _FOLDED_LINE * 3 // 2:
            wanted = line_start + _FOLDED_LINE
            place = _GOOD_PLACE.search(text, wanted, wanted + 200)
            line_start = place.end() if place else wanted
            parts.append(text[done:line_start])
            done = line_start
        line_start = line_end
    return FOLD.join([*parts, text[done:]])


def unfold(text: str) -> str:
    return text.replace(FOLD, "")


def utf16_length(text: str) -> int:
    """The length as Qt counts it."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2
