"""Changes that save tokens without changing what a text says."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from tessera.indexing.positions import Edit, Offset, edit_at

LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
# Every line must look like a setting, or a scene between two rules would pass for front matter.
_FRONT_MATTER = (
    r"\A(?:---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=])(?:(?:[\w-]+ ?[:=].*|[ \t#\[].*|- .*|)\n){1,200}?"
    r"(?:---|\+\+\+|\.\.\.)[ \t]*(?:\n+|\Z)"
)
_FENCE = re.compile("(?m)^```.*")

_BLOCK_OF_LINES = re.compile(r"(?m)^.+(?:\n.+)+")
_NOT_PROSE = re.compile(r"\s|[-*+•>|#] |#+ |\d+[.)] |[-=*]{3}")
_ENDS_IN_A_DASH = re.compile(r"\w[-—]$")
_SENTENCE_ENDS = tuple('.!?"”’:')
# Wrapping leaves lines of a length between these two.
_SHORTEST_FULL_LINE = 50
_LONGEST_WRAPPED_LINE = 130
# A line below this share of its block's width was ended on purpose.
_FULL_SHARE = 0.7
_FEWEST_VERSE_LINES = 4

_EXTRA_SPACE = re.compile(
    r"(?<![ \t])(?:(?P<lines>(?:[ \t]*\n){3,})|(?P<trailing>[ \t]+$)|(?<=\S) {2,})", re.MULTILINE
)

_INVISIBLE = "\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff"
_DIRECTION_MARKS = "\u200e\u200f\u202a-\u202e"
_RIGHT_TO_LEFT = "[\u0590-\u08ff]"

_COMMENT_OPENING = "<!--"
_COMMENT_CLOSING = "-->"


class ProtectedRange(NamedTuple):
    start: Offset
    end: Offset


def protected_ranges(text: str) -> list[ProtectedRange]:
    """Front matter and fenced code, where lines and spaces have meaning."""
    return sorted([*_front_matter(text), *_code_blocks(text)])


def hard_wraps(text: str) -> Iterator[Edit]:
    """Join the lines of blocks that look wrapped. Verse, lists and one-line paragraphs are left alone."""
    joins = (join for block in _BLOCK_OF_LINES.finditer(text) for join in _joins_in(block))
    return _outside(protected_ranges(text), joins)


def extra_spaces(text: str) -> Iterator[Edit]:
    """Remove doubled spaces, spaces at a line's end, and all but one of several blank lines.

    Indentation stays.
    """
    edits = (edit_at(run.span(), _space_to_keep(run)) for run in _EXTRA_SPACE.finditer(text))
    return _outside(protected_ranges(text), edits)


def invisible_characters(text: str) -> Iterator[Edit]:
    """Remove control characters, soft hyphens and their like.

    Joiners stay, as emoji and Persian need them, and so do direction marks where a script uses them.
    """
    unwanted = _INVISIBLE
    if not re.search(_RIGHT_TO_LEFT, text):
        unwanted += _DIRECTION_MARKS
    return (edit_at(run.span(), "") for run in re.finditer(f"[{unwanted}]+", text))


def ligatures(text: str) -> Iterator[Edit]:
    """Spell out ﬁ and its like."""
    return (edit_at(match.span(), match[0].translate(LIGATURES)) for match in re.finditer("[ﬀ-ﬆ]", text))


def notes_to_self(text: str) -> Iterator[Edit]:
    """Remove Markdown's front matter, and <!-- comments -->."""
    for front_matter in _front_matter(text):
        yield Edit(front_matter.start, front_matter.end, "")
    yield from _outside(protected_ranges(text), _comments(text))


def _front_matter(text: str) -> Iterator[ProtectedRange]:
    if match := re.match(_FRONT_MATTER, text):
        yield ProtectedRange(Offset(match.start()), Offset(match.end()))


def _code_blocks(text: str) -> Iterator[ProtectedRange]:
    if "```" not in text:
        return
    fences = list(_FENCE.finditer(text))
    for opening, closing in zip(fences[::2], fences[1::2], strict=False):
        yield ProtectedRange(Offset(opening.start()), Offset(closing.end()))


def _outside(ranges: list[ProtectedRange], edits: Iterable[Edit]) -> Iterator[Edit]:
    starts = [protected.start for protected in ranges]
    for edit in edits:
        started = bisect_right(starts, edit.start)
        if not started or ranges[started - 1].end <= edit.start:
            yield edit


def _joins_in(block: re.Match[str]) -> Iterator[Edit]:
    lines = block[0].split("\n")
    width = _wrapped_width(lines)
    if width is None:
        return
    line_start = block.start()
    for line, following in pairwise(lines):
        next_start = line_start + len(line) + 1
        if _runs_on(line, following, width):
            text_end = line_start + len(line.rstrip())
            gap = "" if _ENDS_IN_A_DASH.search(line) else " "
            yield edit_at((text_end, next_start), gap)
        line_start = next_start


def _wrapped_width(lines: list[str]) -> int | None:
    """The width that a block was wrapped to, or None if its lines seem to end on purpose."""
    full = [line.rstrip() for line in lines[:-1] if len(line) >= _SHORTEST_FULL_LINE]
    if not full or max(map(len, lines)) > _LONGEST_WRAPPED_LINE or _is_verse(lines):
        return None
    ending_sentences = [line for line in full if line.endswith(_SENTENCE_ENDS)]
    if len(ending_sentences) > len(full) / 2:
        return None
    return max(map(len, full))


def _is_verse(lines: list[str]) -> bool:
    return len(lines) >= _FEWEST_VERSE_LINES and all(line[0].isupper() for line in lines)


def _runs_on(line: str, following: str, width: int) -> bool:
    is_heading_or_table = line.startswith(("#", "|"))
    return len(line) >= width * _FULL_SHARE and not is_heading_or_table and not _NOT_PROSE.match(following)


def _space_to_keep(run: re.Match[str]) -> str:
    if run["lines"]:
        return "\n\n"
    if run["trailing"]:
        return ""
    return " "


def _comments(text: str) -> Iterator[Edit]:
    """Remove each comment, and its line break too if it has a line to itself."""
    end = 0
    while True:
        opening = text.find(_COMMENT_OPENING, end)
        if opening < 0:
            return
        closing = text.find(_COMMENT_CLOSING, opening)
        if closing < 0:
            return
        end = closing + len(_COMMENT_CLOSING)
        # An earlier one that was never closed is left alone.
        start = text.rfind(_COMMENT_OPENING, opening, end)
        starts_line = start == 0 or text[start - 1] == "\n"
        if starts_line and text.startswith("\n", end):
            end += 1
        yield edit_at((start, end), "")


CLEAN_UPS: dict[str, Callable[[str], Iterator[Edit]]] = {
    "wraps": hard_wraps,
    "spaces": extra_spaces,
    "invisible": invisible_characters,
    "ligatures": ligatures,
    "notes": notes_to_self,
}
