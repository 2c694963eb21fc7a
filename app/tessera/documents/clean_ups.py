"""Changes that save tokens without changing what a text says."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from tessera.documents.structure.markdown import is_within, notes_to_self, protected_stretches
from tessera.indexing.positions import Edit, Offset, edit_at

LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})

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


def hard_wraps(text: str, file_starts: Sequence[Offset] = ()) -> Iterator[Edit]:
    """Join the lines of blocks that look wrapped. Verse, lists and one-line paragraphs are left alone."""
    joins = (join for block in _BLOCK_OF_LINES.finditer(text) for join in _joins_in(block))
    return _unprotected(joins, text, file_starts)


def extra_spaces(text: str, file_starts: Sequence[Offset] = ()) -> Iterator[Edit]:
    """Remove doubled spaces, spaces at a line's end, and all but one of several blank lines.

    Indentation stays.
    """
    edits = (edit_at(run.span(), _space_to_keep(run)) for run in _EXTRA_SPACE.finditer(text))
    return _unprotected(edits, text, file_starts)


def invisible_characters(text: str, _file_starts: Sequence[Offset] = ()) -> Iterator[Edit]:
    """Remove control characters, soft hyphens and their like.

    Joiners stay, as emoji and Persian need them, and so do direction marks where a script uses them.
    """
    unwanted = _INVISIBLE
    if not re.search(_RIGHT_TO_LEFT, text):
        unwanted += _DIRECTION_MARKS
    return (edit_at(run.span(), "") for run in re.finditer(f"[{unwanted}]+", text))


def ligatures(text: str, _file_starts: Sequence[Offset] = ()) -> Iterator[Edit]:
    """Spell out ﬁ and its like."""
    return (edit_at(match.span(), match[0].translate(LIGATURES)) for match in re.finditer("[ﬀ-ﬆ]", text))


def notes(text: str, file_starts: Sequence[Offset] = ()) -> Iterator[Edit]:
    """Remove Markdown's front matter, comments and embedded pictures."""
    return (edit_at(note, "") for note in notes_to_self(text, file_starts))


def _unprotected(edits: Iterable[Edit], text: str, file_starts: Sequence[Offset]) -> Iterator[Edit]:
    protected = protected_stretches(text, file_starts)
    return (edit for edit in edits if not is_within(protected, edit.start))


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


# Each takes a text, and where each of the files that it was joined from starts.
CLEAN_UPS: dict[str, Callable[[str, Sequence[Offset]], Iterator[Edit]]] = {
    "wraps": hard_wraps,
    "spaces": extra_spaces,
    "invisible": invisible_characters,
    "ligatures": ligatures,
    "notes": notes,
}
