"""What must be put right on a page before its lines can be read in order: fragments, drop caps and notes."""

import re
from itertools import takewhile

from tessera.documents.importers.blocks import Block, as_note, note_mark
from tessera.documents.importers.pdf.joining import LineJoiner
from tessera.documents.importers.pdf.measures import Measures, same_row, same_size
from tessera.documents.importers.pdf.printed_lines import DROP_CAP_SIZE, PrintedLine

_INITIAL = re.compile(r"[\"“‘'«¿¡]?[^\W\d_]['’]?")
_NOTE_NUMBER = re.compile(r"\d{1,3}(?!\d)|[*†‡]{1,3}")
# In the size of the type: a gap that is a space, and one that parts two columns.
_SPACE = 0.15
_COLUMN_GAP = 2
_LINES_BESIDE_DROP_CAP = 8


def with_fragments_joined(page: list[PrintedLine]) -> list[PrintedLine]:
    """PDFium can start a new line at a raised number, and again after it."""
    lines: list[PrintedLine] = []
    for line in page:
        before = lines[-1] if lines else None
        if before is None or not _continues(before, line):
            lines.append(line)
            continue
        if line.left - before.right > _SPACE * before.size:
            before.text += " "
        start = len(before.text)
        if line.size < before.size and line.baseline > before.baseline + 1:
            before.raised.append((start, start + len(line.text)))
        elif len(line.text) > start:
            before.size = line.size
            before.baseline = line.baseline
        before.raised += [(start + first, start + stop) for first, stop in line.raised]
        before.text += line.text
        before.right = line.right
        before.ends_in_space = line.ends_in_space
    return lines


def with_drop_caps_joined(page: list[PrintedLine], usual: Measures, joiner: LineJoiner) -> list[PrintedLine]:
    joined = set()
    for place, initial in enumerate(page):
        if initial.size < usual.size * DROP_CAP_SIZE or not _INITIAL.fullmatch(initial.text):
            continue
        nearby = page[max(0, place - _LINES_BESIDE_DROP_CAP) : place + _LINES_BESIDE_DROP_CAP]
        beside = [line for line in nearby if _is_beside(line, initial)]
        if not beside:
            continue
        first = max(beside, key=lambda line: line.baseline)
        text = joiner.with_initial(initial.text, first.text)
        growth = len(text) - len(first.text)
        first.raised = [(start + growth, stop + growth) for start, stop in first.raised]
        first.text = text
        for line in beside:
            line.left = initial.left
        joined.add(place)
    return [line for place, line in enumerate(page) if place not in joined]


def move_footnotes(pages: list[list[PrintedLine]], usual: Measures, joiner: LineJoiner) -> None:
    """From the foot of each page to the lines that refer to them, so that paragraphs can run on."""
    unfinished: Block | None = None
    for page in pages:
        lowest_first = sorted(page, key=lambda line: line.baseline)
        small = list(takewhile(lambda line: _is_small(line, usual), lowest_first))[::-1]
        small_ids = set(map(id, small))
        referring = {
            line.text[start:stop]: line
            for line in page
            if id(line) not in small_ids
            for start, stop in line.raised
        }
        carried_over, notes = _notes_in(small, set(referring))
        moved = [line for lines in notes.values() for line in lines]
        if unfinished and carried_over and len(small) < len(page):
            unfinished.text += " " + joiner.joined(carried_over)
            moved += carried_over
        unfinished = None
        for number, lines in notes.items():
            note = as_note(number, [Block(joiner.joined(lines).removeprefix(number).lstrip(".) "))])
            referring[number].notes.append(note)
            unfinished = note if note.text[-1].isalpha() or note.text[-1] in ",;-" else None
        for line in page:
            _bracket_numbers(line, set(notes))
        moved_ids = set(map(id, moved))
        page[:] = [line for line in page if id(line) not in moved_ids]


def _continues(before: PrintedLine, line: PrintedLine) -> bool:
    gap = line.left - before.right
    is_drop_cap = before.size > line.size * DROP_CAP_SIZE and _INITIAL.fullmatch(before.text)
    return same_row(before, line) and -1 < gap < _COLUMN_GAP * before.size and not is_drop_cap


def _is_beside(line: PrintedLine, initial: PrintedLine) -> bool:
    is_level = initial.baseline - line.size / 2 < line.baseline < initial.baseline + initial.size * 0.8
    is_near = initial.left < line.left < initial.right + _COLUMN_GAP * line.size
    return is_level and is_near and line.size * DROP_CAP_SIZE <= initial.size


def _is_small(line: PrintedLine, usual: Measures) -> bool:
    return line.size < usual.size and not same_size(line.size, usual.size)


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
