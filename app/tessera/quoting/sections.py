"""A manuscript's sections as things to tick, each with a key that outlasts edits."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from tessera.documents.outline import outline
from tessera.documents.reading import Manuscript
from tessera.indexing.positions import Offset

MOST_SECTIONS = 5000


class TickableSection(NamedTuple):
    """`start` to `end` is its own text, without the sections inside it."""

    key: str
    title: str
    depth: int
    start: Offset
    end: Offset


def sections_of(manuscript: Manuscript) -> list[TickableSection]:
    """They cover the whole text. A manuscript with too many has none."""
    found = outline(manuscript.text, manuscript.files)
    if not found or len(found) > MOST_SECTIONS:
        return []
    ends = [section.start for section in found[1:]] + [len(manuscript.text)]
    times_seen: defaultdict[str, int] = defaultdict(int)
    open_levels: list[int] = []
    sections = []
    for section, end in zip(found, ends, strict=True):
        while open_levels and open_levels[-1] >= section.level:
            open_levels.pop()
        times_seen[section.title] += 1
        key = f"{times_seen[section.title]} {section.title}"  # settings.json stores these
        sections.append(TickableSection(key, section.title, len(open_levels), section.start, Offset(end)))
        if section.title:  # the text before the first heading holds no others
            open_levels.append(section.level)
    return sections


def with_those_inside(sections: Sequence[TickableSection], number: int) -> range:
    """The numbers of a section and of all the sections inside it."""
    stop = number + 1
    while stop < len(sections) and sections[stop].depth > sections[number].depth:
        stop += 1
    return range(number, stop)


def renamed_keys(
    sections: Iterable[TickableSection], known_keys: Container[str], starts: Container[Offset]
) -> frozenset[str]:
    """A new title at one of these starts is an old section that has been renamed."""
    return frozenset(each.key for each in sections if each.key not in known_keys and each.start in starts)
