"""What an outline is made of."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tessera.documents.structure.titles import TitleForm, TitleReading
from tessera.indexing.positions import Offset
from tessera.language import tr


class SectionKind(StrEnum):
    FILE = "file"
    PART = "part"
    CHAPTER = "chapter"
    SCENE = "scene"
    OTHER = "other"

    @property
    def label(self) -> str:
        labels = {
            SectionKind.FILE: tr("file"),
            SectionKind.PART: tr("part"),
            SectionKind.CHAPTER: tr("chapter"),
            SectionKind.SCENE: tr("scene"),
            SectionKind.OTHER: tr("other"),
        }
        return labels[self]


class Section(NamedTuple):
    """`start` to `end` is its own text, without the sections inside it, which are deeper."""

    # Tells it from others of its title. settings.json stores these.
    key: str
    # The text before the first heading has none.
    title: str
    kind: SectionKind
    depth: int
    start: Offset
    end: Offset
    # Where its heading ends. Without one, that is its start.
    title_end: Offset

    @property
    def shown_title(self) -> str:
        return self.title or tr("(start)")


def key_for(title: str, times_seen: int) -> str:
    return f"{times_seen} {title}"


def title_in_key(key: str) -> str:
    _, _, title = key.partition(" ")
    return title


@dataclass
class Heading:
    """A line, or two, that starts a section. Its kind is decided last, beside the other headings."""

    title: str
    reading: TitleReading
    start: Offset
    end: Offset
    # As in Markdown, 1 is the highest.
    level: int = 0
    kind: SectionKind | None = None

    @property
    def form(self) -> TitleForm:
        return self.reading.form

    @property
    def has_number(self) -> bool:
        return self.form in (TitleForm.CHAPTER, TitleForm.NUMBER, TitleForm.NUMBERED)

    @property
    def is_story(self) -> bool:
        """Nothing so far says that it is a part, or front or back matter."""
        named_otherwise = self.form in (TitleForm.PART, TitleForm.MATTER, TitleForm.CONTENTS)
        return self.kind is SectionKind.CHAPTER or (self.kind is None and not named_otherwise)


def sections_touching(sections: Sequence[Section], stretches: Iterable[tuple[Offset, Offset]]) -> set[int]:
    """The numbers of those whose own text lies in any of the stretches."""
    starts = [section.start for section in sections]
    numbers: set[int] = set()
    for start, end in stretches:
        numbers.update(range(bisect_right(starts, start) - 1, bisect_left(starts, end)))
    return numbers


def with_those_inside(sections: Sequence[Section], number: int) -> range:
    """The numbers of a section and of all the sections inside it."""
    stop = number + 1
    while stop < len(sections) and sections[stop].depth > sections[number].depth:
        stop += 1
    return range(number, stop)
