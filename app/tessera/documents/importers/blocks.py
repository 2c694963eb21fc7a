"""What every importer makes of a file: paragraphs that know what they are."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from tessera.documents.structure.sections import SectionKind


class Role(Enum):
    BODY = auto()
    HEADING = auto()
    # The book's own, unless it comes again and again.
    TITLE = auto()
    CONTENTS = auto()
    LIST_ITEM = auto()
    # Beside the story: a note, a text box, a table's row, a caption or code.
    ASIDE = auto()
    SCENE_BREAK = auto()


class Font(NamedTuple):
    # In points.
    size: float = 12
    bold: bool = False
    italic: bool = False
    hidden: bool = False


class Look(NamedTuple):
    """How a whole paragraph looks, which shows a title where nothing marks it."""

    size: float = 0
    bold: bool = False
    centred: bool = False
    new_page: bool = False


@dataclass(slots=True)
class Block:
    text: str
    role: Role = Role.BODY
    # For a heading: 1 is the highest. Its kind is given only where the file says what it is.
    level: int = 0
    kind: SectionKind | None = None
    look: Look = Look()  # noqa: RUF009
    # Its notes and text boxes, which follow it.
    asides: tuple["Block", ...] = ()


def scene_break() -> Block:
    return Block("* * *", Role.SCENE_BREAK)


def note_mark(number: str) -> str:
    return f"[{number}]"


def as_note(number: str, blocks: list[Block]) -> Block:
    """A note's paragraphs as one block that starts with its number."""
    return Block(f"{note_mark(number)} {as_aside(blocks).text.lstrip()}", Role.ASIDE)


def as_aside(blocks: list[Block]) -> Block:
    texts = (block.text for block in with_asides(blocks) if block.text.strip())
    return Block("\n\n".join(texts), Role.ASIDE)


def with_asides(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from block.asides


class Paragraph:
    """Gathers the runs of one paragraph."""

    def __init__(self, *, keep_emphasis: bool) -> None:
        self.asides: list[Block] = []
        self._keep_emphasis = keep_emphasis
        self._runs: list[tuple[str, Font | None]] = []
        # How many characters each font has, white space aside.
        self._fonts: dict[Font, int] = {}

    @property
    def has_text(self) -> bool:
        return bool(self._fonts)

    @property
    def is_empty(self) -> bool:
        return not self._runs

    def add(self, text: str, font: Font | None = None) -> None:
        """Without a font, it is a mark of Tessera's own, such as a note's number."""
        self._runs.append((text, font))
        if font is not None and text and not text.isspace():
            self._fonts[font] = self._fonts.get(font, 0) + len(text)

    def block(self, role: Role, level: int = 0, *, centred: bool = False, new_page: bool = False) -> Block:
        if self._keep_emphasis and role not in (Role.HEADING, Role.TITLE):
            text = self._emphasised()
        else:
            text = "".join([text for text, _ in self._runs])
        fonts = self._fonts
        size = max(fonts, key=fonts.__getitem__).size if fonts else 0
        bold = bool(fonts) and all(font.bold for font in fonts)
        look = _shared_look(size, bold, centred, new_page)
        return Block(text, role, level, look=look, asides=tuple(self.asides))

    def _emphasised(self) -> str:
        """With Markdown's stars. They hug the words, and do not reach over a line break."""
        lines = []
        for stars, runs in groupby(self._runs_with_stars(), key=lambda run: run[1]):
            text = "".join(text for text, _ in runs)
            lines.append("\n".join(_between(stars, line) for line in text.split("\n")))
        return "".join(lines)

    def _runs_with_stars(self) -> Iterator[tuple[str, str]]:
        stars = ""
        for text, font in self._runs:
            if font is None:
                stars = ""
            elif text.strip():  # a space between two italic words belongs with them
                stars = _stars_for(font)
            yield text, stars


def _stars_for(font: Font) -> str:
    if font.bold:
        return "***" if font.italic else "**"
    return "*" if font.italic else ""


def _between(stars: str, text: str) -> str:
    words = text.strip()
    if not stars or not any(map(str.isalnum, words)):
        return text
    return text.replace(words, f"{stars}{words}{stars}", 1)


# A book's paragraphs have a handful of looks between them.
_shared_look = lru_cache(maxsize=256)(Look)
