"""Changes that save tokens without changing what a text says."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from tessera.indexing.positions import Edit, edit_at

LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
# Every line must look like a setting, or a scene between two rules would pass for front matter.
_FRONT_MATTER = (
    r"\A(?:---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=])(?:(?:[\w-]+ ?[:=].*|[ \t#\[].*|- .*|)\n){1,200}?"
    r"(?:---|\+\+\+|\.\.\.)[ \t]*(?:\n+|\Z)"
)
_NOT_PROSE = r"\s|[-*+•>|#] |#+ |\d+[.)] |[-=*]{3}"


def _front_matter(text: str) -> list[tuple[int, int]]:
    match = re.match(_FRONT_MATTER, text)
    return [match.span()] if match else []


def _code_blocks(text: str) -> list[tuple[int, int]]:
    fences = list(re.finditer("(?m)^```.*", text)) if "```" in text else []
    return [
        (opening.start(), closing.end()) for opening, closing in zip(fences[::2], fences[1::2], strict=False)
    ]


def protected_ranges(text: str) -> list[tuple[int, int]]:
    """Front matter and fenced code, where lines and spaces have meaning."""
    return sorted(_front_matter(text) + _code_blocks(text))


def _outside(ranges: list[tuple[int, int]], edits: Iterable[Edit]) -> Iterator[Edit]:
    for edit in edits:
        before = bisect_right(ranges, int(edit.start), key=lambda pair: pair[0])
        if not before or ranges[before - 1][1] <= edit.start:
            yield edit


def hard_wraps(text: str) -> Iterator[Edit]:
    """Only in blocks that look wrapped, so that verse, lists and one-line paragraphs are left alone."""

    def joins() -> Iterator[Edit]:
        for block in re.finditer(r"(?m)^.+(?:\n.+)+", text):
            lines = block[0].split("\n")
            full = [line.rstrip() for line in lines[:-1] if len(line) >= 50]
            ended = sum(line.endswith(tuple('.!?"”’:')) for line in full)
            verse = len(lines) > 3 and all(line[0].isupper() for line in lines)
            if verse or not full or ended * 2 > len(full) or max(map(len, lines)) > 130:
                continue
            position, shortest = block.start(), max(map(len, full)) * 0.7
            for line, following in pairwise(lines):
                position += len(line) + 1
                if (
                    len(line) >= shortest
                    and not line.startswith(("#", "|"))
                    and not re.match(_NOT_PROSE, following)
                ):
                    yield edit_at(
                        (position - 1 - len(line) + len(line.rstrip()), position),
                        " " * (not re.search(r"\w[-—]$", line)),
                    )

    return _outside(protected_ranges(text), joins())


def extra_spaces(text: str) -> Iterator[Edit]:
    """Indentation stays."""
    runs = re.finditer(
        r"(?<![ \t])(?:(?P<lines>(?:[ \t]*\n){3,})|(?P<trailing>[ \t]+$)|(?<=\S) {2,})", text, re.MULTILINE
    )
    edits = (edit_at(run.span(), "\n\n" if run["lines"] else "" if run["trailing"] else " ") for run in runs)
    return _outside(protected_ranges(text), edits)


def invisible_characters(text: str) -> Iterator[Edit]:
    """Joiners stay, as emoji and Persian need them, and so do direction marks where a script uses them."""
    directions = "" if re.search("[\u0590-\u08ff]", text) else "\u200e\u200f\u202a-\u202e"
    unwanted = f"[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff{directions}]+"
    return (edit_at(run.span(), "") for run in re.finditer(unwanted, text))


def ligatures(text: str) -> Iterator[Edit]:
    return (edit_at(match.span(), match[0].translate(LIGATURES)) for match in re.finditer("[ﬀ-ﬆ]", text))


def notes_to_self(text: str) -> Iterator[Edit]:
    """Markdown's front matter, and <!-- comments -->."""

    def comments() -> Iterator[Edit]:
        end = 0
        while (start := text.find("<!--", end)) >= 0 and (end := text.find("-->", start) + 3) > 2:
            start = text.rfind("<!--", start, end)  # an earlier one that was never closed is left alone
            own_line = text[max(0, start - 1) : start] in "\n" and text.startswith("\n", end)
            yield edit_at((start, end + own_line), "")

    yield from (edit_at(span, "") for span in _front_matter(text))
    yield from _outside(protected_ranges(text), comments())


CLEAN_UPS: dict[str, Callable[[str], Iterator[Edit]]] = {
    "wraps": hard_wraps,
    "spaces": extra_spaces,
    "invisible": invisible_characters,
    "ligatures": ligatures,
    "notes": notes_to_self,
}
