"""The titles in a text that marks none. A pattern that repeats is believed, and a lone line hardly ever."""

import re
from collections import defaultdict

from tessera.documents.structure.bare_names import bare_names
from tessera.documents.structure.counting import best_count
from tessera.documents.structure.lines import SHORTEST_WRAPPED, TextLine, interrupts_sentence, line_below
from tessera.documents.structure.listings import ends_in_page_number, without_listings
from tessera.documents.structure.sections import Heading
from tessera.documents.structure.titles import (
    TitleForm,
    is_capitalised,
    looks_like_title,
    plain_title,
    read_title,
    reads_as_sentence,
)

_LONGEST_GUESS = 200
# Of numbers on lines of their own, more than this share in mid-sentence are those of pages.
_MOST_INTERRUPTING = 0.2
_BULLET_OR_SPEECH = re.compile(r"[-*+•>][ \t](?!.*[-*]$)|[\"“‘«„「]")


def guess_headings(text: str, lines: list[TextLine]) -> list[Heading]:
    """Chapters of the one best pattern, with any parts, prologues and front matter."""
    readable = [heading for line in lines if (heading := _candidate(line))]
    in_place = [each for each in readable if not interrupts_sentence(text, each.start, each.end)]
    by_form: defaultdict[TitleForm, list[Heading]] = defaultdict(list)
    for each in without_listings(text, in_place):
        by_form[each.form].append(each)
    if _are_page_numbers(readable, in_place):
        by_form[TitleForm.NUMBER] = []

    parts = _without_sentences(text, by_form[TitleForm.PART])
    chapters = _without_sentences(text, by_form[TitleForm.CHAPTER])
    if len(chapters) < 2:
        numbered = by_form[TitleForm.NUMBER] + by_form[TitleForm.NUMBERED]
        chapters = best_count(text, numbered, parts) or chapters or bare_names(text, lines)
    matter = _outside(chapters, by_form[TitleForm.MATTER])
    named = by_form[TitleForm.FRAME] + by_form[TitleForm.CONTENTS] + matter
    named = [each for each in named if not reads_as_sentence(each.title) and not each.title[0].islower()]
    return sorted(chapters + parts + named, key=lambda heading: heading.start)


def could_be_heading(line: str) -> bool:
    """Whether the words alone might pass for a title."""
    if len(line) > _LONGEST_GUESS:
        return False
    return looks_like_title(line) or read_title(line).form is not TitleForm.NAME


def _candidate(line: TextLine) -> Heading | None:
    if len(line.text) > _LONGEST_GUESS or _BULLET_OR_SPEECH.match(line.text):
        return None
    reading = read_title(line.text)
    if reading.form is TitleForm.NAME or (reading.name and ends_in_page_number(line.text)):
        return None
    return Heading(plain_title(line.text), reading, line.start, line.end)


def _are_page_numbers(readable: list[Heading], in_place: list[Heading]) -> bool:
    numbers = sum(each.form is TitleForm.NUMBER for each in readable)
    between_sentences = sum(each.form is TitleForm.NUMBER for each in in_place)
    return numbers - between_sentences > numbers * _MOST_INTERRUPTING


def _without_sentences(text: str, labelled: list[Heading]) -> list[Heading]:
    """A title can be a sentence ("Chapter 2. In which he leaves."), but then its number fits its place."""
    numbers = [None, *(each.reading.number for each in labelled), None]
    kept = []
    for before, each, after in zip(numbers, labelled, numbers[2:], strict=False):
        number = each.reading.number or 0
        has_neighbour = before == number - 1 or after == number + 1
        fits = has_neighbour and number not in (before, after)
        if fits or not _is_sentence(text, each):
            kept.append(each)
    return kept


def _is_sentence(text: str, heading: Heading) -> bool:
    """A whole one, or the first line of a wrapped one."""
    name = heading.reading.name
    is_full_line = heading.end - heading.start >= SHORTEST_WRAPPED
    if name and is_full_line and line_below(text, heading.end) and not is_capitalised(name):
        return True
    return reads_as_sentence(name)


def _outside(chapters: list[Heading], matter: list[Heading]) -> list[Heading]:
    """Between two chapters, a line such as "Notes" belongs to the story."""
    if not chapters:
        return matter
    return [each for each in matter if not chapters[0].start < each.start < chapters[-1].start]
