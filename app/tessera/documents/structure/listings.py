"""Lines that read like titles but only list things: the contents, a list, a table, a running head."""

import re
from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from tessera.documents.structure.lines import SHORTEST_WRAPPED, TextLine, is_blank
from tessera.documents.structure.sections import Heading
from tessera.documents.structure.titles import TitleForm, reads_as_sentence

_PAGE_NUMBER = re.compile(r"(?:\t|[.·] ?[.·] ?[.·]|…| {2})[ .·]?(?:\d{1,4}|[ivx]{1,6})$")
# An entry of the contents has at most this many characters under it, and its chapter many times more.
_LONGEST_ENTRY = 400
_CHAPTER_TO_ENTRY = 5
# A writer may number two chapters alike. So many in a row are the heads of pages.
FEWEST_RUNNING_HEADS = 3
_FIGURE = re.compile(r"[$£€-]?\d[\d.,:/-]* ?\S{0,3}")
# A title may have a number and a date with it. A table has at least so many cells, and figures in them.
_FEWEST_CELLS = 6
_FEWEST_FIGURES = 2


def ends_in_page_number(line: str) -> bool:
    return bool(_PAGE_NUMBER.search(line))


def without_listings(text: str, candidates: list[Heading]) -> list[Heading]:
    listed = _counted_off(text, candidates) | _summarised(text, candidates)
    listed |= _listed_beside(text, candidates, listed)
    listed |= _running_heads([each for each in candidates if each.start not in listed])
    listed |= _numbered_pages(candidates)
    return [each for each in candidates if each.start not in listed]


def table_cells(lines: list[TextLine]) -> set[TextLine]:
    """A word processor saves a table as plain text with each cell on a line of its own."""
    runs: list[list[TextLine]] = []
    for line in lines:
        if len(line.text) >= SHORTEST_WRAPPED or reads_as_sentence(line.text):
            continue
        if runs and runs[-1][-1].end + 1 == line.start:
            runs[-1].append(line)
        else:
            runs.append([line])
    return {cell for run in runs if _is_table(run) for cell in run}


def _is_table(run: list[TextLine]) -> bool:
    figures = sum(bool(_FIGURE.fullmatch(line.text)) for line in run)
    return len(run) >= _FEWEST_CELLS and figures >= _FEWEST_FIGURES


def _counted_off(text: str, candidates: list[Heading]) -> set[int]:
    """The starts of lines whose numbers follow each other with no text between."""
    runs: list[list[Heading]] = []
    open_runs: dict[TitleForm, list[Heading]] = {}
    end = 0
    for each in candidates:
        if not is_blank(text, end, each.start):
            open_runs = {}
        end = each.end
        if each.reading.number is None:
            continue
        run = open_runs.get(each.form)
        if run and run[-1].reading.number == each.reading.number - 1:
            run.append(each)
        else:
            open_runs[each.form] = [each]
            runs.append(open_runs[each.form])
    numbers = Counter(each.reading.number for each in candidates if each.form is TitleForm.CHAPTER)
    listings = [run for run in runs if len(run) > 1 and not _is_unwritten(run, numbers)]
    return {each.start for run in listings for each in run}


def _is_unwritten(run: list[Heading], chapter_numbers: Counter[int | None]) -> bool:
    """Whether these are chapters with nothing in them yet, among others that have."""
    are_unique = all(chapter_numbers[each.reading.number] == 1 for each in run)
    return run[0].form is TitleForm.CHAPTER and are_unique and len(chapter_numbers) > len(run)


def _summarised(text: str, candidates: list[Heading]) -> set[int]:
    """The starts of contents whose entries have a line or two each, and of notes by chapter."""
    chapters = [each for each in candidates if each.form is TitleForm.CHAPTER]
    if not chapters:
        return set()
    ends = [each.start for each in chapters[1:]] + [len(text)]
    lengths = {each.start: end - each.end for each, end in zip(chapters, ends, strict=True)}
    counts = [[chapters[0]]]
    for before, each in pairwise(chapters):
        if (each.reading.number or 0) < (before.reading.number or 0):
            counts.append([])
        counts[-1].append(each)
    usual = [median(lengths[each.start] for each in count) for count in counts]
    limit = min(_LONGEST_ENTRY, max(usual) / _CHAPTER_TO_ENTRY)
    entries: set[int] = set()
    for count, length in zip(counts, usual, strict=True):
        if length < limit:
            entries.update(each.start for each in count)
    return entries


def _listed_beside(text: str, candidates: list[Heading], listed: set[int]) -> set[int]:
    """The starts of a "Prologue" or a "Part One" that adjoins a listing, and that comes again later."""
    last_starts = {_identity(each): each.start for each in candidates}
    neighbours = [(a, b) for a, b in pairwise(candidates) if is_blank(text, a.end, b.start)]
    backwards = [(b, a) for a, b in reversed(neighbours)]
    found = set(listed)
    for known, other in neighbours + backwards:
        if known.start in found and not other.has_number and last_starts[_identity(other)] > other.start:
            found.add(other.start)
    return found


def _identity(heading: Heading) -> tuple[TitleForm, object]:
    return heading.form, heading.reading.number or heading.title.casefold()


def _running_heads(candidates: list[Heading]) -> set[int]:
    found: set[int] = set()
    chapters = (each for each in candidates if each.form in (TitleForm.CHAPTER, TitleForm.PART))
    for _, alike in groupby(chapters, key=_identity):
        starts = [each.start for each in alike]
        if len(starts) >= FEWEST_RUNNING_HEADS:
            found.update(starts[1:])
    return found


def _numbered_pages(candidates: list[Heading]) -> set[int]:
    """The starts of heads such as "12 THE SALT YEAR", where the number is the page's."""
    numbered = [each for each in candidates if each.form is TitleForm.NUMBERED]
    names = Counter(each.reading.name for each in numbered)
    heads: set[int] = set()
    for each in numbered:
        times = names[each.reading.name]
        # Chapters that are named after their narrators have a stop after the number.
        is_bare = each.title.split()[0].isdecimal() and 2 * times > len(numbered)
        if times >= FEWEST_RUNNING_HEADS and (is_bare or times == len(numbered)):
            heads.add(each.start)
    return heads
