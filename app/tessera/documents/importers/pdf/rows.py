"""Lines that are no running text: the rows of tables, and the entries of the contents."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tessera.documents.importers.blocks import Role
from tessera.documents.importers.bookmarks import is_bare_label
from tessera.documents.importers.pdf.measures import Measures, is_full, is_larger
from tessera.documents.importers.pdf.printed_lines import COLUMN_GAP, PrintedLine

LIST_LABEL = re.compile(r"[•◦▪‣\uf0b7]|(?:\d{1,3}|[a-z])[.)]\s")
_PAGE_NUMBER = re.compile(r"(?<=[\s.·…_])\d{1,4}$")
_LEADER = " \t.·…_"
_DOTS = re.compile(r"(?:[.·_] ?){4}|……")
# So many page numbers in a row make contents, where an entry takes at most so many lines.
_FEWEST_ENTRIES = 3
_MOST_ENTRY_LINES = 3


def mark_rows(pages: list[list[PrintedLine]], usual: Measures) -> None:
    lines = [line for page in pages for line in page]
    for entries in _rising_page_numbers([line for line in lines if not line.bookmark]):
        _mark_contents(entries, usual)
    for line in lines:
        if line.role is Role.BODY and "\t" in line.text:
            if _is_row(line, usual):
                line.role = Role.ASIDE
            else:
                line.text = line.text.replace("\t", " ")
    neighbours = list(pairwise(lines))
    for row, line in neighbours + [(below, above) for above, below in reversed(neighbours)]:
        if _is_tight_row(line, row, usual):
            line.role = Role.ASIDE


def _rising_page_numbers(lines: list[PrintedLine]) -> Iterator[list[PrintedLine]]:
    entries: list[PrintedLine] = []
    last_page = 0
    last_place = 0
    for place, line in enumerate(lines):
        number = _PAGE_NUMBER.search(line.text[-5:])
        if number is None or is_bare_label(line.text):
            continue
        if int(number[0]) < last_page or place - last_place > _MOST_ENTRY_LINES:
            yield entries
            entries = []
        entries.append(line)
        last_page = int(number[0])
        last_place = place
    yield entries


def _mark_contents(entries: list[PrintedLine], usual: Measures) -> None:
    """Lines of prose may end in numbers too, but they are full and have no gap."""
    set_off = [line for line in entries if "\t" in line.text or not is_full(line, usual)]
    are_entries = len(entries) >= _FEWEST_ENTRIES and 2 * len(set_off) > len(entries)
    for line in entries:
        if are_entries or _DOTS.search(line.text):
            title = line.text.rstrip("0123456789")
            line.text = title.rstrip(_LEADER) + "\t" + line.text.removeprefix(title)
            line.role = Role.CONTENTS


def _is_row(line: PrintedLine, usual: Measures) -> bool:
    """A tab may also follow an item's or a title's number, and justifying may widen every space."""
    if line.bookmark or is_larger(line.size, usual.size):
        return False
    cells = line.text.split("\t")
    if len(cells) == 2 and _is_label(cells[0]):
        return False
    return " " in line.text or not is_full(line, usual)


def _is_tight_row(line: PrintedLine, row: PrintedLine, usual: Measures) -> bool:
    """The row with the widest cells may show no gap, but it is as wide as the row beside it."""
    if row.role is not Role.ASIDE or line.role is not Role.BODY or line.bookmark or line.ends_sentence:
        return False
    is_next = line.page == row.page and abs(line.baseline - row.baseline) < 2 * usual.pitch
    is_as_wide = max(abs(line.left - row.left), abs(line.right - row.right)) < COLUMN_GAP * line.size
    return is_next and is_as_wide and not is_full(line, usual)


def _is_label(words: str) -> bool:
    return bool(LIST_LABEL.match(words + " ")) or (is_bare_label(words) and not words.isdecimal())
