"""Footnotes: small lines at the foot of a page that start with a number that is raised in its text."""

import re
from itertools import pairwise, takewhile

from tessera.documents.importers.blocks import Block, as_note, note_mark
from tessera.documents.importers.pdf.joining import LineJoiner
from tessera.documents.importers.pdf.measures import Measures, is_larger
from tessera.documents.importers.pdf.printed_lines import PrintedLine

_NOTE_NUMBER = re.compile(r"\d{1,3}(?!\d)|[*†‡]{1,3}")
# In the size of the type: the lines of one note are no further apart.
_NOTE_PITCH = 1.7


def note_lines(page: list[PrintedLine]) -> list[PrintedLine]:
    """Those that are surely a note's, however like a running foot they look."""
    numbers = {line.text[start:stop] for line in page for start, stop in line.raised if start}
    found: list[PrintedLine] = []
    for above, line in pairwise(page):
        number = _NOTE_NUMBER.match(line.text)
        opens_note = number is not None and number[0] in numbers and number[0] != line.text
        is_close_below = 0 < above.baseline - line.baseline < _NOTE_PITCH * line.size
        if opens_note or (is_close_below and found and found[-1] is above):
            found.append(line)
    return found


def move_footnotes(pages: list[list[PrintedLine]], usual: Measures, joiner: LineJoiner) -> None:
    """From the foot of each page to the lines that refer to them, so that paragraphs can run on."""
    unfinished: Block | None = None
    for page in pages:
        small = _small_lines_at_foot(page, usual)
        referring = _referring_lines(_without(page, small))
        carried_over, notes = _notes_in(small, set(referring))
        moved = [line for lines in notes.values() for line in lines]
        if unfinished and carried_over and len(small) < len(page):
            unfinished.text += " " + joiner.joined(carried_over)
            moved += carried_over
        unfinished = None
        for number, lines in notes.items():
            note = as_note(number, [Block(joiner.joined(lines).removeprefix(number).lstrip(".) \t"))])
            referring[number].notes.append(note)
            unfinished = note if note.text[-1].isalpha() or note.text[-1] in ",;-" else None
        for line in page:
            _bracket_numbers(line, set(notes))
        page[:] = _without(page, moved)


def _small_lines_at_foot(page: list[PrintedLine], usual: Measures) -> list[PrintedLine]:
    lowest_first = sorted(page, key=lambda line: line.baseline)
    small = list(takewhile(lambda line: is_larger(usual.size, line.size), lowest_first))
    return small[::-1]


def _referring_lines(lines: list[PrintedLine]) -> dict[str, PrintedLine]:
    return {line.text[start:stop]: line for line in lines for start, stop in line.raised}


def _without(lines: list[PrintedLine], unwanted: list[PrintedLine]) -> list[PrintedLine]:
    ids = set(map(id, unwanted))
    return [line for line in lines if id(line) not in ids]


def _notes_in(
    small: list[PrintedLine], numbers: set[str]
) -> tuple[list[PrintedLine], dict[str, list[PrintedLine]]]:
    """The lines before the first note, and each note's by its number."""
    before: list[PrintedLine] = []
    notes: dict[str, list[PrintedLine]] = {}
    lines = before
    for line in small:
        number = _NOTE_NUMBER.match(line.text)
        if number and number[0] in numbers and number[0] not in notes:
            lines = notes[number[0]] = []
        lines.append(line)
    return before, notes


def _bracket_numbers(line: PrintedLine, numbers: set[str]) -> None:
    for start, stop in reversed(line.raised):
        if line.text[start:stop] in numbers:
            line.text = line.text[:start].rstrip() + note_mark(line.text[start:stop]) + line.text[stop:]
