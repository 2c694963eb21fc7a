"""What is taken from a PDF: its lines with their places and sizes, its drawn rules and its bookmarks."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tessera.documents.importers.blocks import Block, Role

# A drop cap is at least this many times the size of its text.
DROP_CAP_SIZE = 1.7
# In the size of the type: a gap that parts two columns.
COLUMN_GAP = 2
# A note's number may follow.
_SENTENCE_END = re.compile(r"[.!?:…。！？—][\"'”’»」』)]*(?:\[[^\]]+\])?$")


@dataclass
class PrintedLine:
    """Places are in points, and heights count from the foot of the page."""

    # A gap as wide as that between two columns is a tab.
    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    ends_in_space: bool = False
    # Where in the text there are small raised numbers.
    raised: list[tuple[int, int]] = field(default_factory=list)
    # What later steps find out: whether it is a row or an entry of the contents, the number and level of
    # its bookmark, and its footnotes.
    role: Role = Role.BODY
    bookmark: tuple[int, int] | None = None
    notes: list[Block] = field(default_factory=list)

    @property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.text[-12:]))


class Bookmark(NamedTuple):
    title: str
    # From 1.
    level: int
    page: int
    height: float


class Stroke(NamedTuple):
    """The box around something that is drawn."""

    left: float
    bottom: float
    right: float
    top: float


class PrintedBook(NamedTuple):
    # Each of these two has a list for every page.
    pages: list[list[PrintedLine]]
    strokes: list[list[Stroke]]
    bookmarks: list[Bookmark]
