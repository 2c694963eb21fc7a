"""A passage drawn as wrapped text on its tiles, for a picture."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextLine, QTextOption

from tessera.indexing.excerpts import sentences_around
from tessera.indexing.folds import utf16_length
from tessera.indexing.positions import Position
from tessera.indexing.token_index import Span, TokenIndex
from tessera.language import tr, tr_plural
from tessera.tokenizing.tile_colours import shade_of
from tessera.ui.state.live_document import LiveDocument
from tessera.ui.widgets.drawings import Picture, SizedDrawing, scaled_font, stacked
from tessera.ui.widgets.theme import READING_FONT, Theme

# As many as can be read on a slide.
_MOST_SELECTED = 400
_MOST_AT_CURSOR = 120
# The type's size, for a passage of up to so many characters.
_SCALES = {60: 3.0, 250: 2.2, 700: 1.7}
_SMALLEST_SCALE = 1.2
_LINE_BREAK = "↵"
_TAB = "→"
_JOINING_FROM = "\u0300"
_LINE_GAP = 6
_TILE_GAP = 2
_CORNER_RADIUS = 5


class _PassageToken(NamedTuple):
    """A token, and its place in a paragraph in UTF-16 units."""

    id: int
    start: int
    end: int


def passage_picture(document: LiveDocument, theme: Theme) -> Picture | None:
    """The selection, or else the paragraph at the cursor."""
    index = document.counted
    current = document.current_tokens()
    if index is None or not current:
        return None
    start, end = document.selection
    places = current[:_MOST_SELECTED] if end > start else _around_cursor(document, index, current.start)
    span = index.with_whole_characters(index.numbered(places.start, places.stop))
    count = len(span.ids)
    title = tr_plural("{count:,} token in {tokenizer}", "{count:,} tokens in {tokenizer}", count)
    if len(current) > _MOST_SELECTED:
        subtitle = tr("Each tile is one token. This is the start of a longer passage.")
    else:
        subtitle = tr("Each tile is one token.")
    draw = partial(_draw_passage, theme, document.shown_text(span.start, span.end), span)
    return Picture(title.format(count=count, tokenizer=index.tokenizer.name), subtitle, draw)


def _around_cursor(document: LiveDocument, index: TokenIndex, current: int) -> range:
    """The tokens of the cursor's paragraph, or of the one above an empty line. A long one is cut short."""
    block = document.qt.findBlock(document.selection[0])
    while not block.text() and block.previous().isValid():
        block = block.previous()
    end = Position(block.position() + block.length() - 1)
    paragraph = index.numbers_between(Position(block.position()), end) or range(current, current + 1)
    near = range(
        max(paragraph.start, current - _MOST_AT_CURSOR), min(paragraph.stop, current + _MOST_AT_CURSOR + 1)
    )
    near = near or paragraph[-_MOST_AT_CURSOR:]
    pieces = map(index.tokenizer.piece, index.numbered(near.start, near.stop).ids.tolist())
    chosen = sentences_around(
        [piece.data if piece else b"" for piece in pieces], current - near.start, _MOST_AT_CURSOR
    )
    return near[chosen.start : chosen.stop]


def _draw_passage(theme: Theme, text: str, span: Span, font: QFont, width: float) -> SizedDrawing:
    scale = next((scale for most, scale in _SCALES.items() if len(text) <= most), _SMALLEST_SCALE)
    font = scaled_font(font, scale)
    font.setFamily(READING_FONT)
    paragraphs = []
    origin: int = span.start
    for line in text.replace("\t", _TAB).replace("\n", _LINE_BREAK + "\n").removesuffix("\n").split("\n"):
        length = utf16_length(line)
        tokens = [
            _PassageToken(token_id, max(0, start - origin), min(length, end - origin))
            for token_id, (start, end) in zip(span.ids.tolist(), span.ranges(), strict=True)
            if start < origin + length and end > origin
        ]
        paragraphs.append(_TiledParagraph(theme, line, tokens, font, width).drawing())
        origin += length
    return stacked(paragraphs, _LINE_GAP)


class _TiledParagraph:
    """Qt lays the text out whole, so that letters join and directions mix as they do in the editor."""

    def __init__(
        self, theme: Theme, text: str, tokens: list[_PassageToken], font: QFont, width: float
    ) -> None:
        self._theme = theme
        self._text = text
        self._line_height = round(QFontMetricsF(font).height())
        self._ascent = QFontMetricsF(font).ascent()
        self._layout = QTextLayout(text, font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setFlags(QTextOption.Flag.IncludeTrailingSpaces)
        option.setUseDesignMetrics(True)
        self._layout.setTextOption(option)
        self._layout.setFormats(self._runs(tokens))
        self._lines = self._break_lines(width)
        self._cells = self._shared_cells(tokens)

    def drawing(self) -> SizedDrawing:
        right = max(line.naturalTextRect().right() for line in self._lines)
        return SizedDrawing(
            right, len(self._lines) * (self._line_height + _LINE_GAP) - _LINE_GAP, self._paint
        )

    def _runs(self, tokens: list[_PassageToken]) -> list[QTextLayout.FormatRange]:
        """Formats that differ only to part the text, so that in an SVG's own font it stays on its tiles.

        It is parted only before a Latin letter or a sign: other scripts' letters may join.
        """
        starts = {
            0,
            *(token.start for token in tokens if self._units(token.start, token.start + 1) < _JOINING_FROM),
        }
        runs = []
        for start, end in pairwise([*sorted(starts), utf16_length(self._text)]):
            style = QTextCharFormat()
            style.setToolTip(str(start))
            run = QTextLayout.FormatRange()
            run.start = start
            run.length = end - start
            run.format = style
            runs.append(run)
        return runs

    def _units(self, start: int, end: int) -> str:
        return self._text.encode("utf-16-le", "replace")[2 * start : 2 * end].decode("utf-16-le", "replace")

    def _break_lines(self, width: float) -> list[QTextLine]:
        lines: list[QTextLine] = []
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
            top = len(lines) * (self._line_height + _LINE_GAP)
            line.setPosition(QPointF(0, top + self._ascent - line.ascent()))
            lines.append(line)
        self._layout.endLayout()
        return lines

    def _shared_cells(self, tokens: list[_PassageToken]) -> list[list[_PassageToken]]:
        """The tokens in groups, each of whole glyphs."""
        cells: list[list[_PassageToken]] = []
        for token in tokens:
            inside_glyph = not self._layout.isValidCursorPosition(token.start)
            if cells and (inside_glyph or token.start < cells[-1][-1].end):
                cells[-1].append(token)
            else:
                cells.append([token])
        return cells

    def _paint(self, painter: QPainter) -> None:
        for cell in self._cells:
            for box in self._boxes(cell[0].start, cell[-1].end):
                share = box.width() / len(cell)
                for number, token in enumerate(cell):
                    tile = QRectF(box.left() + number * share, box.top(), share, box.height())
                    self._paint_tile(painter, tile, shade_of(token.id))
        painter.setPen(self._theme.colour("text"))
        self._layout.draw(painter, QPointF())

    def _boxes(self, start: int, end: int) -> list[QRectF]:
        """A box for each line that some text is on."""
        boxes = []
        for number, line in enumerate(self._lines):
            first = max(start, line.textStart())
            stop = min(end, line.textStart() + line.textLength())
            # A word's leading space can be left on the line above, where it would pass for a token.
            is_stray_space = stop < end and self._units(first, stop) == " "
            if first < stop and not is_stray_space:
                top = number * (self._line_height + _LINE_GAP)
                boxes += [
                    QRectF(left, top, right - left, self._line_height)
                    for left, right in _extents(line, first, stop)
                ]
        return boxes

    def _paint_tile(self, painter: QPainter, box: QRectF, shade: int) -> None:
        inset = min(_TILE_GAP / 2, box.width() / 4)
        painter.setPen(self._theme.tile_edge(shade))
        painter.setBrush(self._theme.tile(shade))
        painter.drawRoundedRect(box.adjusted(inset, 0, -inset, 0), _CORNER_RADIUS, _CORNER_RADIUS)


def _extents(line: QTextLine, start: int, end: int) -> list[tuple[float, float]]:
    """From left to right, the stretches that some text takes. There are several where directions mix."""
    extents: list[tuple[float, float]] = []
    for box in sorted((run.boundingRect() for run in line.glyphRuns(start, end - start)), key=QRectF.left):
        if extents and box.left() <= extents[-1][1] + 1:
            extents[-1] = (extents[-1][0], box.right())
        else:
            extents.append((box.left(), box.right()))
    return extents
