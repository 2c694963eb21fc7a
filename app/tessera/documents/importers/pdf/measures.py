"""How a PDF's ordinary text is set, against which every line is judged."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tessera.documents.importers.pdf.printed_lines import PrintedLine

_USUAL_LEADING = 1.2
# Sizes that differ by less than this share are one size.
_SIZE_TOLERANCE = 0.06
# A line of more than this share of the usual width is full.
_FULL = 0.9


class Measures(NamedTuple):
    size: float
    # From one baseline to the next.
    pitch: float
    # Of a full line.
    width: float


def measures_of(pages: list[list[PrintedLine]]) -> Measures:
    characters: Counter[float] = Counter()
    for page in pages:
        for line in page:
            characters[line.size] += len(line.text)
    size = max(characters, key=characters.__getitem__)
    ordinary = [[line for line in page if line.size == size] for page in pages]
    widths = sorted(line.right - line.left for page in ordinary for line in page)
    drops = sorted(a.baseline - b.baseline for page in ordinary for a, b in pairwise(page))
    drops = [drop for drop in drops if size * 0.8 < drop < size * 3]
    pitch = drops[len(drops) // 4] if drops else size * _USUAL_LEADING
    return Measures(size, pitch, width=widths[len(widths) * 4 // 5])


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= _SIZE_TOLERANCE * max(one, other)


def same_row(one: PrintedLine, other: PrintedLine) -> bool:
    return one.page == other.page and abs(one.baseline - other.baseline) < max(one.size, other.size) * 0.6


def is_larger(size: float, other: float) -> bool:
    return size > other and not same_size(size, other)


def is_full(line: PrintedLine, usual: Measures) -> bool:
    return line.right - line.left > usual.width * _FULL
