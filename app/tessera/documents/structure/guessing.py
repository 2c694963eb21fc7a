"""The titles in a text that marks none. A pattern that repeats is believed, and a lone line hardly ever."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from itertools import groupby, pairwise
from statistics import median

from tessera.documents.structure.lines import (
    TextLine,
    has_prose,
    interrupts_sentence,
    words_after,
    words_before,
)
from tessera.documents.structure.listings import ends_in_page_number, without_listings
from tessera.documents.structure.sections import Heading
from tessera.documents.structure.titles import TitleForm, plain_title, read_title, reads_as_sentence

_LONGEST_GUESS = 200
_LONGEST_UNNUMBERED = 70
# Chapters reach over at least this share of a text. A list inside one does not.
_LEAST_SPREAD = 0.15
# Of numbers on lines of their own, more than this share in mid-sentence are those of pages.
_MOST_INTERRUPTING = 0.2
# With neither numbers nor stars, titles must be this many, and their chapters this long.
_FEWEST_BARE_TITLES = 3
_SHORTEST_BARE_CHAPTER = 1500
_BOLD = re.compile(r"(\*\*|__)[^*_]+\1")
_BULLET = re.compile(r"[-*+•>] (?!.*[-*]$)")


def guess_headings(text: str, lines: list[TextLine]) -> list[Heading]:
    """Chapters of the one best pattern, with any parts, prologues and front matter."""
    readable = [heading for line in lines if (heading := _candidate(line))]
    in_place = [each for each in readable if not interrupts_sentence(text, each.start, each.end)]
    by_form: defaultdict[TitleForm, list[Heading]] = defaultdict(list)
    for each in without_listings(text, in_place):
        by_form[each.form].append(each)
    if _are_page_numbers(readable, in_place):
        by_form[TitleForm.NUMBER] = []

    parts = _without_sentences(by_form[TitleForm.PART])
    named = by_form[TitleForm.FRAME] + by_form[TitleForm.MATTER] + by_form[TitleForm.CONTENTS]
    named = [each for each in named if not reads_as_sentence(each.title) and not each.title[0].islower()]
    chapters = _without_sentences(by_form[TitleForm.CHAPTER])
    if len(chapters) < 2:
        numbered = by_form[TitleForm.NUMBER] + by_form[TitleForm.NUMBERED]
        chapters = _best_count(text, numbered, parts) or chapters or _unnumbered(text, lines)
    return sorted(chapters + parts + named, key=lambda heading: heading.start)


def could_be_heading(line: str) -> bool:
    """Whether the words alone might pass for a title."""
    return len(line) <= _LONGEST_GUESS and read_title(line).form is not TitleForm.NAME


def looks_like_title(words: str) -> bool:
    """Short, and without the punctuation of a sentence or of speech."""
    starts_well = words[:1].isalnum() and not words[0].islower()
    ends_well = words[-1:].isalnum() or words.endswith(")")
    return len(words) <= _LONGEST_UNNUMBERED and starts_well and ends_well and "\t" not in words


def _candidate(line: TextLine) -> Heading | None:
    if len(line.text) > _LONGEST_GUESS or _BULLET.match(line.text):
        return None
    reading = read_title(line.text)
    if reading.form is TitleForm.NAME or (reading.name and ends_in_page_number(line.text)):
        return None
    return Heading(plain_title(line.text), reading, line.start, line.end)


def _are_page_numbers(readable: list[Heading], in_place: list[Heading]) -> bool:
    numbers = sum(each.form is TitleForm.NUMBER for each in readable)
    between_sentences = sum(each.form is TitleForm.NUMBER for each in in_place)
    return numbers - between_sentences > numbers * _MOST_INTERRUPTING


def _without_sentences(labelled: list[Heading]) -> list[Heading]:
    """A title can be a sentence ("Chapter 2. In which he leaves."), but then its number fits its place."""
    numbers = [None, *(each.reading.number for each in labelled), None]
    kept = []
    for before, each, after in zip(numbers, labelled, numbers[2:], strict=False):
        number = each.reading.number or 0
        has_neighbour = before == number - 1 or after == number + 1
        fits = has_neighbour and number not in (before, after)
        if fits or not reads_as_sentence(each.reading.name):
            kept.append(each)
    return kept


def _best_count(text: str, numbered: list[Heading], parts: list[Heading]) -> list[Heading]:
    """The most lines that are written alike and count upwards. A part may start the count again."""
    styles = defaultdict(list)
    for each in numbered:
        is_introduced = words_before(text, each.start).endswith(":")
        if not (is_introduced or reads_as_sentence(each.reading.name) or each.reading.name[:1].islower()):
            styles[each.reading.notation, each.form].append(each)
    part_starts = [part.start for part in parts]
    best: list[Heading] = []
    for alike in styles.values():
        by_part = groupby(alike, key=lambda each: bisect_right(part_starts, each.start))
        count = [each for _, in_part in by_part for each in _longest_count(list(in_part))]
        if len(count) > max(1, len(best)) and _are_spread(text, count):
            best = count
    return best


def _longest_count(alike: list[Heading]) -> list[Heading]:
    """One number may be missing between two. Of two lines with one number, the first is taken."""
    lengths: list[int] = []
    previous: list[int | None] = []
    best_with_number: dict[int, int] = {}
    for place, each in enumerate(alike):
        number = each.reading.number or 0
        before = best_with_number.get(number - 1, best_with_number.get(number - 2))
        previous.append(before)
        lengths.append(1 if before is None else lengths[before] + 1)
        if number not in best_with_number or lengths[place] > lengths[best_with_number[number]]:
            best_with_number[number] = place
    count = []
    last: int | None = lengths.index(max(lengths))
    while last is not None:
        count.append(alike[last])
        last = previous[last]
    return count[::-1]


def _are_spread(text: str, headings: list[Heading]) -> bool:
    return headings[-1].start - headings[0].start >= len(text) * _LEAST_SPREAD


def _unnumbered(text: str, lines: list[TextLine]) -> list[Heading]:
    """Lines in bold, or else in capitals, or else merely short, that each open a stretch of prose."""
    bold = _opening_prose(text, lines, _is_bold_title)
    if len(bold) > 1 and _are_spread(text, bold):
        return bold
    for is_title in (lambda line: line.isupper() and looks_like_title(line), looks_like_title):
        titles = _opening_prose(text, lines, is_title)
        if len(titles) >= _FEWEST_BARE_TITLES and _are_spread(text, titles):
            lengths = [b.start - a.end for a, b in pairwise(titles)]
            if median(lengths) >= _SHORTEST_BARE_CHAPTER:
                return titles
    return []


def _is_bold_title(line: str) -> bool:
    return bool(_BOLD.fullmatch(line)) and not reads_as_sentence(plain_title(line))


def _opening_prose(text: str, lines: list[TextLine], is_title: Callable[[str], bool]) -> list[Heading]:
    alike = [line for line in lines if is_title(line.text) and _stands_apart(text, line)]
    ends = [line.start for line in alike[1:]] + [len(text)]
    headings = [
        Heading(plain_title(line.text), read_title(line.text), line.start, line.end)
        for line, end in zip(alike, ends, strict=False)
        if has_prose(text, line.end, end)
    ]
    return [heading for heading in headings if heading.form is TitleForm.NAME]


def _stands_apart(text: str, line: TextLine) -> bool:
    """It is not the first line of a wrapped paragraph, nor the name under "Yours,"."""
    runs_on = words_after(text, line.end)[:1].islower()
    is_introduced = words_before(text, line.start).endswith((",", ":"))
    has_gap_above = line.start == 0 or not text[line.start - 2 : line.start].strip()
    has_gap_below = not text[line.end : line.end + 2].strip()
    return has_gap_above == has_gap_below and not runs_on and not is_introduced
