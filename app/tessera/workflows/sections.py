"""The outline with each section's tokens."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from tessera.documents.outline import outline
from tessera.indexing.folds import unfold
from tessera.indexing.search import character_positions, utf16_ranges


class CountedSection(NamedTuple):
    """`start` to `end` is its own text, in the editor's positions. `total` adds the sections inside it."""

    title: str
    depth: int
    start: int
    end: int
    tokens: int
    total: int


def counted_sections(
    shown: str, files: Sequence[tuple[str, int]], tokens_before: Callable[[list[int]], list[int]]
) -> list[CountedSection]:
    """The sections' tokens add up to the document's total."""
    file_starts = character_positions(shown, [position for _, position in files])
    sections = outline(shown, [(title, start) for (title, _), start in zip(files, file_starts, strict=True)])
    marks = [section.start for section in sections] + [len(shown)]
    positions = [start for start, _ in utf16_ranges(shown, zip(marks, marks, strict=True))]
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


def estimated_tokens_before(shown: str, count: Callable[[str], int], positions: list[int]) -> list[int]:
    """For a counter that gives no boundaries. Counted alone, sections are a token or so off the whole."""
    marks = pairwise(character_positions(shown, positions))
    running = [0, *accumulate(count(unfold(shown[start:end])) for start, end in marks)]
    whole = count(unfold(shown))
    return [tokens * whole // max(1, running[-1]) for tokens in running]
