"""What a line is, according to someone who knows: the importer that read it, or the writer."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from tessera.documents.structure.lines import LONGEST_TITLE, TextLine, line_at, words_after
from tessera.documents.structure.sections import SectionKind
from tessera.indexing.positions import Offset
from tessera.storage.schema import Count

_FOLLOWING_CHARACTERS = 40


class Ruling(Struct, frozen=True):
    """The line is known by its words and not by its place, so that the ruling outlasts edits."""

    line: str
    # The kind of section that it starts. None if it starts none.
    kind: SectionKind | None = None
    # These tell it from other lines with the same words: what follows it, and how many come before.
    following: str = ""
    earlier: Count = 0


def rulings_for(text: str, kinds: Mapping[Offset, SectionKind | None]) -> list[Ruling]:
    """A ruling on the line at each offset."""
    lines = {offset: line_at(text, offset) for offset in kinds}
    earlier: dict[Offset, int] = {}
    for twins in _lines_that_read(text, {_words(line) for line in lines.values()}).values():
        earlier |= {twin.start: number for number, twin in enumerate(twins)}
    return [
        Ruling(_words(line), kinds[offset], _following(text, line), earlier[line.start])
        for offset, line in lines.items()
        if line.text
    ]


def ruled_lines(text: str, rulings: Sequence[Ruling]) -> dict[TextLine, Ruling]:
    """The line that each ruling is about, if it is still there. Of two on one line, the later holds."""
    lines = _lines_that_read(text, {ruling.line for ruling in rulings})
    by_context: dict[tuple[str, str], TextLine] = {}
    for words, twins in lines.items():
        for twin in twins:
            by_context.setdefault((words, _following(text, twin)), twin)
    ruled = {}
    for ruling in rulings:
        twins = lines.get(ruling.line, [])
        counted = twins[min(ruling.earlier, len(twins) - 1)] if twins else None
        if counted and _following(text, counted) == ruling.following:
            ruled[counted] = ruling
        elif line := by_context.get((ruling.line, ruling.following), counted):
            ruled[line] = ruling
    return ruled


def _lines_that_read(text: str, wanted: set[str]) -> dict[str, list[TextLine]]:
    found = defaultdict(list)
    start = 0
    for line in text.split("\n") if wanted else ():
        words = line.strip()
        if words and words[:LONGEST_TITLE] in wanted:
            found[words[:LONGEST_TITLE]].append(TextLine(words, Offset(start), Offset(start + len(line))))
        start += len(line) + 1
    return found


def _words(line: TextLine) -> str:
    return line.text[:LONGEST_TITLE]


def _following(text: str, line: TextLine) -> str:
    return words_after(text, line.end)[:_FOLLOWING_CHARACTERS]
