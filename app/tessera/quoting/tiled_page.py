"""A text with its tiles, as a web page that needs no script or other file."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from tessera.storage.templates import render
from tessera.tokenizing.protocol import Tokenizer, Tokens
from tessera.tokenizing.tile_colours import LIGHT_TILES, shade_of

_PART = 16_000


class _Run(NamedTuple):
    """The text of one token, or of all those that share a glyph. Text that no token covers has no IDs."""

    text: str
    ids: list[int]

    @property
    def shade(self) -> int:
        return shade_of(self.ids[0])


def tiled_page(title: str, tokenizer: Tokenizer, text: str, *, allow_special: bool = False) -> bytes:
    runs: list[_Run] = []
    for number, part in enumerate(tokenizer.cuts.split(text, _PART)):
        runs += _runs(part, tokenizer.tokenize(part, allow_special=allow_special, continues=number > 0))
    total = sum(len(run.ids) for run in runs)
    page = render(
        "tiled_page.html", title=title, tokenizer=tokenizer.name, total=total, runs=runs, colours=LIGHT_TILES
    )
    return page.encode("utf-8", "replace")


def _runs(text: str, tokens: Tokens) -> Iterator[_Run]:
    ids = tokens.ids.tolist()
    starts = tokens.starts.tolist()
    ends = tokens.ends.tolist()
    inside_glyphs = _places_inside_glyphs(text)
    done = 0
    first = 0
    for number, end in enumerate(ends):
        is_last = number + 1 == len(ids)
        if is_last or (starts[number + 1] >= end > starts[first] and end not in inside_glyphs):
            if starts[first] > done:
                yield _Run(text[done : starts[first]], [])
            yield _Run(text[starts[first] : end], ids[first : number + 1])
            done = end
            first = number + 1
    yield _Run(text[done:], [])


def _places_inside_glyphs(text: str) -> set[int]:
    places: set[int] = set()
    if not text.isascii():
        for glyph in regex.finditer(r"\X", text):
            places.update(range(glyph.start() + 1, glyph.end()))
    return places
