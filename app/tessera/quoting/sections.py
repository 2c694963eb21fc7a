"""The outline with each section's tokens."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from tessera.documents.outline import outline
from tessera.indexing.folds import unfold
from tessera.indexing.positions import Offset, Position, PositionMap


class CountedSection(NamedTuple):
    """`start` to `end` is its own text, in the editor's positions. `total` adds the sections inside it."""

    title: str
    depth: int
    start: Position
    end: Position
    tokens: int
    total: int


def counted_sections(
    shown: str, files: Sequence[tuple[str, Position]], tokens_before: Callable[[list[Position]], list[int]]
) -> list[CountedSection]:
    """The sections' tokens add up to the document's total."""
    text = unfold(shown)
    mapping = PositionMap(shown)
    sections = outline(text, [(title, mapping.offset(start)) for title, start in files])
    marks = [section.start for section in sections] + [len(text)]
    positions = [mapping.position(Offset(mark)) for mark in marks]
    places = tokens_before(positions)
    counted: list[CountedSection] = []
    parents: list[int] = []
    for number, section in enumerate(sections):
        while parents and (sections[parents[-1]].level >= section.level or not sections[parents[-1]].title):
            parents.pop()
        tokens = places[number + 1] - places[number]
        for parent in parents:
            counted[parent] = counted[parent]._replace(total=counted[parent].total + tokens)
        start, end = positions[number : number + 2]
        counted.append(CountedSection(section.title, len(parents), start, end, tokens, tokens))
        parents.append(number)
    return counted


def estimated_tokens_before(shown: str, count: Callable[[str], int], positions: list[Position]) -> list[int]:
    """For a counter that gives no boundaries. Counted alone, sections are a token or so off the whole."""
    text = unfold(shown)
    marks = pairwise(map(PositionMap(shown).offset, positions))
    running = [0, *accumulate(count(text[start:end]) for start, end in marks)]
    whole = count(text)
    return [tokens * whole // max(1, running[-1]) for tokens in running]
