"""Where one paragraph ends and the next begins, going by gaps, indents and short lines."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from tessera.documents.importers.blocks import Block, Look, Role
from tessera.documents.importers.pdf.joining import LineJoiner
from tessera.documents.importers.pdf.measures import Measures, is_full, is_larger, same_size
from tessera.documents.importers.pdf.printed_lines import PrintedLine
from tessera.documents.importers.pdf.rows import LIST_LABEL
from tessera.documents.structure.lines import is_scene_break
from tessera.documents.structure.titles import TitleForm, looks_like_title, read_title, reads_as_sentence

# A drop of more than this many pitches is a gap between paragraphs.
_GAP = 1.3
# A line below this share of the column's width was ended on purpose.
_SHORT = 0.7


class _ColumnLine(NamedTuple):
    """A line, and the edges of its column."""

    line: PrintedLine
    margin: float
    edge: float
    opens_page: bool

    @property
    def indent(self) -> float:
        return self.line.left - self.margin

    @property
    def room(self) -> float:
        return self.edge - self.line.right

    @property
    def is_short(self) -> bool:
        return self.line.right - self.line.left < (self.edge - self.margin) * _SHORT


def paragraphs_of(pages: list[list[PrintedLine]], usual: Measures, joiner: LineJoiner) -> Iterator[Block]:
    placed = list(_placed_lines(pages, usual))
    paragraph = placed[:1]
    for above, below in pairwise(placed):
        if _ends_paragraph(above, below, usual) or _indents_anew(paragraph, below):
            yield _block(paragraph, joiner)
            paragraph = []
        paragraph.append(below)
    if paragraph:
        yield _block(paragraph, joiner)


def _placed_lines(pages: list[list[PrintedLine]], usual: Measures) -> Iterator[_ColumnLine]:
    foot = min((line.baseline for page in pages for line in page), default=0)
    margins = _usual_margins(pages, usual)
    follows_short_page = True
    for page in filter(None, pages):
        for column in _columns(page):
            margin = min(line.left for line in column)
            if len(column) == len(page) and not any(is_full(line, usual) for line in column):
                # A title page does not show its margin.
                margin = min(margin, margins.get(page[0].page % 2, margin))
            edge = max(margin + usual.width, *(line.right for line in column))
            for line in column:
                yield _ColumnLine(line, margin, edge, opens_page=follows_short_page and line is page[0])
        follows_short_page = page[-1].baseline > foot + 4 * usual.pitch


def _usual_margins(pages: list[list[PrintedLine]], usual: Measures) -> dict[int, float]:
    """Those of even pages under 0, and of odd ones under 1."""
    lefts = defaultdict(list)
    for page in pages:
        for line in page:
            if is_full(line, usual):
                lefts[line.page % 2].append(line.left)
    return {side: median_low(on_side) for side, on_side in lefts.items()}


def _columns(page: list[PrintedLine]) -> list[list[PrintedLine]]:
    """A new one starts where the text goes back up."""
    columns = [page[:1]]
    for above, line in pairwise(page):
        if line.baseline > above.baseline + line.size:
            columns.append([])
        columns[-1].append(line)
    return columns


def _ends_paragraph(above: _ColumnLine, below: _ColumnLine, usual: Measures) -> bool:
    line = above.line
    following = below.line
    if line.bookmark or following.bookmark:
        return line.bookmark != following.bookmark
    if not same_size(line.size, following.size) or _stands_alone(line):
        return True
    if following.role is Role.CONTENTS:
        # Only the last line of a long entry has the page number.
        return above.is_short or line.ends_sentence or _word_would_fit(above, following)
    if _stands_alone(following):
        return True
    drop = line.baseline - following.baseline if line.page == following.page else 0
    if is_larger(line.size, usual.size):
        return line.page != following.page or drop > 2 * line.size
    if _runs_on(above, below):
        return drop > 2 * _GAP * usual.pitch
    if drop > _GAP * usual.pitch or above.is_short or (line.bold != following.bold and below.is_short):
        return True
    if _is_label(line):
        return _word_would_fit(above, following)
    if _is_label(following) and (line.ends_sentence or below.opens_page):
        return True
    is_indented = below.indent > following.size / 2 and not _is_item(line)
    is_title = below.is_short and looks_like_title(following.text)
    opens_another = is_indented or is_title or _is_item(following)
    return line.ends_sentence and (opens_another or _word_would_fit(above, following))


def _indents_anew(paragraph: list[_ColumnLine], below: _ColumnLine) -> bool:
    """As after a wrapped title, which has no full stop. A hanging indent would start at the second line."""
    above = paragraph[-1]
    if len(paragraph) < 2 or below.line.bookmark or below.line.role is not Role.BODY or _is_centred(below):
        return False
    return above.indent < below.line.size / 2 < below.indent and below.line.text[0].isupper()


def _stands_alone(line: PrintedLine) -> bool:
    return line.role is not Role.BODY or is_scene_break(line.text)


def _runs_on(above: _ColumnLine, below: _ColumnLine) -> bool:
    """A small letter goes on with the sentence, unless the line above was plainly ended on purpose."""
    if not below.line.text[0].islower() or _is_item(below.line):
        return False
    return not (above.is_short and (above.line.ends_sentence or _is_centred(above)))


def _word_would_fit(above: _ColumnLine, following: PrintedLine) -> bool:
    """If the next line's first word had room on this one, this one was ended on purpose."""
    letter = (following.right - following.left) / len(following.text)
    first_word = len(following.text.split()[0]) if " " in following.text else min(len(following.text), 3)
    return above.room > letter * (first_word + 2)


def _is_label(line: PrintedLine) -> bool:
    reading = read_title(line.text)
    return reading.form in (TitleForm.CHAPTER, TitleForm.PART) and not reads_as_sentence(reading.name)


def _is_item(line: PrintedLine) -> bool:
    return bool(LIST_LABEL.match(line.text))


def _block(paragraph: list[_ColumnLine], joiner: LineJoiner) -> Block:
    lines = [placed.line for placed in paragraph]
    first = paragraph[0]
    look = Look(
        size=first.line.size,
        bold=all(line.bold for line in lines),
        centred=any(map(_is_centred, paragraph)),
        new_page=first.opens_page,
    )
    notes = tuple(note for line in lines for note in line.notes)
    block = Block(joiner.joined(lines), lines[-1].role, look=look, asides=notes)
    if first.line.bookmark:
        block.role = Role.HEADING
        _, block.level = first.line.bookmark
    return block


def _is_centred(placed: _ColumnLine) -> bool:
    size = placed.line.size
    return placed.indent > 3 * size and abs(placed.indent - placed.room) < 1.5 * size
