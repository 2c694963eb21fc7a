"""What must be put together on a page before its lines can be read in order: fragments and drop caps."""

import re

from tessera.documents.importers.pdf.joining import LineJoiner
from tessera.documents.importers.pdf.measures import Measures, same_row
from tessera.documents.importers.pdf.printed_lines import COLUMN_GAP, DROP_CAP_SIZE, PrintedLine

_INITIAL = re.compile(r"[\"“‘'«¿¡]?[^\W\d_]['’]?")
# In the size of the type: a gap that is a space.
_SPACE = 0.15
# A page with more large letters is a chart or an index.
_MOST_DROP_CAPS = 10


def with_fragments_joined(page: list[PrintedLine]) -> list[PrintedLine]:
    """PDFium can start a new line at a raised number and again after it, and at a table's cell."""
    lines: list[PrintedLine] = []
    for line in page:
        before = lines[-1] if lines else None
        if before is None or not _continues(before, line):
            lines.append(line)
            continue
        gap = line.left - before.right
        if gap > COLUMN_GAP * before.size:
            before.text += "\t"
        elif gap > _SPACE * before.size:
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
    """A drop cap may be anywhere among the page's lines: LibreOffice draws it after its paragraph."""
    large = [line for line in page if line.size >= usual.size * DROP_CAP_SIZE]
    initials = [line for line in large if _INITIAL.fullmatch(line.text)]
    joined = set()
    for initial in initials[:_MOST_DROP_CAPS]:
        beside = [line for line in page if _is_beside(line, initial)]
        if not beside:
            continue
        first = max(beside, key=lambda line: line.baseline)
        text = joiner.with_initial(initial.text, first.text)
        growth = len(text) - len(first.text)
        first.raised = [(start + growth, stop + growth) for start, stop in first.raised]
        first.text = text
        for line in beside:
            line.left = initial.left
        joined.add(id(initial))
    return [line for line in page if id(line) not in joined]


def _continues(before: PrintedLine, line: PrintedLine) -> bool:
    gap = line.left - before.right
    is_drop_cap = before.size > line.size * DROP_CAP_SIZE and _INITIAL.fullmatch(before.text)
    return same_row(before, line) and gap > -1 and not is_drop_cap


def _is_beside(line: PrintedLine, initial: PrintedLine) -> bool:
    is_level = initial.baseline - line.size / 2 < line.baseline < initial.baseline + initial.size * 0.8
    is_near = initial.left < line.left < initial.right + COLUMN_GAP * line.size
    return is_level and is_near and line.size * DROP_CAP_SIZE <= initial.size
