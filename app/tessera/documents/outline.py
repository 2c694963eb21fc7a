"""A manuscript's files, parts, chapters and scenes, nested and in order."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tessera.documents.manuscript import Manuscript
from tessera.documents.structure.headings import heading_at, marked_headings, with_guesses
from tessera.documents.structure.kinds import decide_kinds
from tessera.documents.structure.lines import (
    TextLine,
    is_blank,
    is_scene_break,
    is_table_rule,
    line_after,
    short_lines,
)
from tessera.documents.structure.markdown import Stretch, comments, is_within, protected_stretches
from tessera.documents.structure.rulings import Ruling, ruled_lines
from tessera.documents.structure.sections import Heading, Section, SectionKind, key_for
from tessera.documents.structure.tags import tagged_stretches
from tessera.indexing.positions import Offset

# A section lies inside the last one of a lower rank. A scene's heading adds its level.
_RANKS = {SectionKind.FILE: 0, SectionKind.PART: 1, SectionKind.CHAPTER: 2, SectionKind.SCENE: 3}
_BREAK_RANK = 10
_TAG_RANK = 11
_OPENING_CHARACTERS = 60
_OPENING_WORDS = 6


class _Mark(NamedTuple):
    """Where a section starts. Marks sort by their place, and at one place the outermost comes first."""

    start: Offset
    rank: int
    title: str
    kind: SectionKind
    # Only a tagged section says where it ends.
    end: Offset | None = None
    title_end: Offset | None = None


class _OpenTag(NamedTuple):
    depth: int
    end: Offset


def outline(manuscript: Manuscript, corrections: Sequence[Ruling] = ()) -> list[Section]:
    """The sections cover the whole text. A text with no marks has none."""
    text = manuscript.text
    file_starts = manuscript.file_starts
    passed_over = sorted(protected_stretches(text, file_starts) + comments(text, file_starts))
    lines = list(short_lines(text, passed_over))
    headings, breaks = _headings_and_breaks(manuscript, lines)
    corrected = ruled_lines(text, corrections)
    headings = _corrected(text, headings, corrected)
    marks = [
        _Mark(start, _RANKS[SectionKind.FILE], title, SectionKind.FILE) for title, start in manuscript.files
    ]
    marks += _heading_marks(headings)
    marks += _tag_marks(text, passed_over, {line.start for line in corrected})
    marks += _break_marks(text, [line for line in breaks if line not in corrected], marks)
    if not marks:
        return []
    return _nested(text, sorted(marks, key=lambda mark: (mark.start, mark.rank)))


def _headings_and_breaks(
    manuscript: Manuscript, lines: list[TextLine]
) -> tuple[list[Heading], list[TextLine]]:
    text = manuscript.text
    ruled = {line.start: ruling.kind for line, ruling in ruled_lines(text, manuscript.rulings).items()}
    ruled_out = {start for start, kind in ruled.items() if kind is None}
    lines = [line for line in lines if line.start not in ruled_out and not is_table_rule(text, line)]
    marked = marked_headings(text, lines)
    for heading in marked:
        heading.kind = ruled.get(heading.start)
    taken = {heading.start for heading in marked} | {heading.end for heading in marked}
    breaks = []
    others = []
    for line in lines:
        if line.start in taken or line.end in taken:
            continue
        if is_scene_break(line.text):
            breaks.append(line)
        else:
            others.append(line)
    headings = with_guesses(text, marked, others, manuscript.file_starts)
    decide_kinds(text, headings)
    return headings, breaks


def _corrected(text: str, headings: list[Heading], corrections: dict[TextLine, Ruling]) -> list[Heading]:
    """The writer's word comes last, so that correcting one line changes no other."""
    by_start = {heading.start: heading for heading in headings}
    for line, ruling in corrections.items():
        if ruling.kind is None:
            by_start.pop(line.start, None)
            continue
        heading = by_start.setdefault(line.start, heading_at(line))
        heading.kind = ruling.kind
        if is_scene_break(line.text):
            heading.title = _opening_words(text, line.end)
        elif not heading.level and len(heading.title) > _OPENING_CHARACTERS and not heading.has_number:
            heading.title = _opening_words(text, line.start)
            heading.end = line.start
    return sorted(by_start.values(), key=lambda heading: heading.start)


def _heading_marks(headings: list[Heading]) -> Iterator[_Mark]:
    for heading in headings:
        kind = heading.kind or SectionKind.OTHER
        if kind is SectionKind.SCENE:
            rank = _RANKS[kind] + heading.level
        else:
            rank = _RANKS.get(kind, _RANKS[SectionKind.PART])
        yield _Mark(heading.start, rank, heading.title, kind, title_end=heading.end)


def _tag_marks(text: str, passed_over: list[Stretch], corrected: set[Offset]) -> Iterator[_Mark]:
    for tagged in tagged_stretches(text):
        if not is_within(passed_over, tagged.start) and tagged.start not in corrected:
            yield _Mark(tagged.start, _TAG_RANK, tagged.title, SectionKind.OTHER, tagged.end)


def _break_marks(text: str, breaks: list[TextLine], others: list[_Mark]) -> list[_Mark]:
    """A rule with nothing after it but the next heading only ends a section."""
    starts = sorted([*(mark.start for mark in others), *(line.start for line in breaks), len(text)])
    marks = []
    for line in breaks:
        if not is_blank(text, line.end, starts[bisect_right(starts, line.start)]):
            marks.append(_Mark(line.start, _BREAK_RANK, _opening_words(text, line.end), SectionKind.SCENE))
    return marks


def _with_text_between(text: str, marks: list[_Mark]) -> list[_Mark]:
    """Add a mark for the text before the first, and for what follows a closing tag."""
    if is_blank(text, 0, marks[0].start):
        found = [marks[0]._replace(start=Offset(0)), *marks[1:]]
    else:
        found = [_Mark(Offset(0), _TAG_RANK, "", SectionKind.OTHER), *marks]
    starts = {mark.start for mark in marks}
    for mark in marks:
        line = line_after(text, mark.end) if mark.end else None
        if mark.end and line and line.start not in starts and not line.text.startswith("</"):
            start = max(line.start, mark.end)
            found.append(_Mark(start, _TAG_RANK, _opening_words(text, start), SectionKind.OTHER))
    return sorted(found, key=lambda mark: mark.start)


def _nested(text: str, marks: list[_Mark]) -> list[Section]:
    marks = _with_text_between(text, marks)
    ends = [mark.start for mark in marks[1:]] + [Offset(len(text))]
    times_seen: Counter[str] = Counter()
    around: list[_Mark] = []
    open_tags: list[_OpenTag] = []
    sections = []
    for mark, end in zip(marks, ends, strict=True):
        _close_before(mark, around, open_tags)
        times_seen[mark.title] += 1
        key = key_for(mark.title, times_seen[mark.title])
        title_end = min(mark.title_end or mark.start, end)
        sections.append(Section(key, mark.title, mark.kind, len(around), mark.start, end, title_end))
        if mark.end is not None:
            open_tags.append(_OpenTag(len(around), mark.end))
        around.append(mark)
    return sections


def _close_before(mark: _Mark, around: list[_Mark], open_tags: list[_OpenTag]) -> None:
    """Leave only the sections that hold this one. A tag holds everything up to its end."""
    while open_tags and open_tags[-1].end <= mark.start:
        del around[open_tags.pop().depth :]
    while around and around[-1].end is None and not _holds(around[-1], mark):
        around.pop()


def _holds(outer: _Mark, inner: _Mark) -> bool:
    """A title page holds no chapters, though it may have a scene break."""
    if outer.kind is SectionKind.OTHER:
        return outer.rank < inner.rank and inner.kind is not SectionKind.CHAPTER
    return outer.rank < inner.rank


def _opening_words(text: str, start: Offset) -> str:
    words = text[start : start + _OPENING_CHARACTERS].split()
    return " ".join(words[:_OPENING_WORDS]) + "…"
