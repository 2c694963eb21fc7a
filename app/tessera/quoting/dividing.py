"""Dividing a draft among requests. Each of its words goes into exactly one."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tessera.documents.structure.sections import Section, SectionKind, with_those_inside
from tessera.indexing.positions import Offset
from tessera.language import tr
from tessera.quoting.drafts import Draft
from tessera.quoting.plan import Plan, Scope
from tessera.quoting.structure import Structure
from tessera.storage.jobs import Division

# In characters. A title page, the contents or a part's heading is shorter, and goes with a chapter.
_WORTH_A_REQUEST = 4000


class Portion(NamedTuple):
    """The stretch of a draft that one request holds."""

    title: str
    start: Offset
    text: str


class _SentSection(NamedTuple):
    title: str
    is_chapter: bool
    start: Offset
    end: Offset


def portions_of(structure: Structure, draft: Draft, plan: Plan) -> list[Portion]:
    """At least one, and none that is blank unless the draft is."""
    starts: list[tuple[str, Offset]] = []
    if plan.division is Division.CHAPTER and structure.has_chapters:
        starts = list(_chapter_starts(structure.sections, draft))
    elif plan.division in (Division.CHAPTER, Division.FILE):
        starts = [(title, draft.offset_in_draft(start)) for title, start in structure.manuscript.files]
    ends = [start for _, start in starts[1:]] + [len(draft.text)]
    portions = [
        Portion(title, start, draft.text[start:end])
        for (title, start), end in zip(starts, ends, strict=False)
    ]
    return without_blanks(portions) or [Portion(title_of_all(plan), Offset(0), draft.text)]


def title_of_all(plan: Plan) -> str:
    """What is sent, taken together."""
    if plan.scope is Scope.SELECTION:
        return tr("The selection")
    return tr("What is ticked") if plan.unticked else tr("The whole text")


def without_blanks(portions: Sequence[Portion]) -> list[Portion]:
    return [portion for portion in portions if portion.text and not portion.text.isspace()]


def _chapter_starts(sections: Sequence[Section], draft: Draft) -> Iterator[tuple[str, Offset]]:
    file_numbers = [number for number, section in enumerate(sections) if section.kind is SectionKind.FILE]
    for first, stop in pairwise(sorted({0, *file_numbers, len(sections)})):
        yield from _starts_in_file(_sent_sections(sections[first:stop], draft))


def _sent_sections(sections: Sequence[Section], draft: Draft) -> list[_SentSection]:
    """What is sent of each chapter with its scenes, and of each section outside the chapters."""
    sent = []
    number = 0
    while number < len(sections):
        section = sections[number]
        is_chapter = section.kind is SectionKind.CHAPTER
        number = with_those_inside(sections, number).stop if is_chapter else number + 1
        start = draft.offset_in_draft(section.start)
        end = draft.offset_in_draft(sections[number - 1].end)
        if draft.text[start:end].strip():
            sent.append(_SentSection(section.shown_title, is_chapter, start, end))
    return sent


def _starts_in_file(sent: list[_SentSection]) -> Iterator[tuple[str, Offset]]:
    """A little text outside the chapters goes with the next one, or after the last, with that."""
    has_chapters = any(each.is_chapter for each in sent)
    waiting: Offset | None = None
    for are_chapters, group in groupby(sent, key=lambda each: each.is_chapter):
        run = list(group)
        if are_chapters:
            yield run[0].title, run[0].start if waiting is None else waiting
            yield from ((each.title, each.start) for each in run[1:])
            waiting = None
        elif has_chapters and run[-1].end - run[0].start < _WORTH_A_REQUEST:
            waiting = run[0].start
        else:
            longest = max(run, key=lambda each: each.end - each.start)
            yield longest.title, run[0].start
