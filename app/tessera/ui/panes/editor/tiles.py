"""Paints token tiles behind the visible lines. Nothing is stored in the QTextDocument."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen, QPixmap, QTextBlock, QTextLayout, QTextLine
from PySide6.QtWidgets import QPlainTextEdit

from tessera.indexing.folds import FOLD_MARK, utf16_length
from tessera.indexing.positions import Position
from tessera.ui.panes.editor.cells import MAY_CLUSTER, RIGHT_TO_LEFT, LineMeasure, TileCell, cells
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.theme import tile_shades

_CACHED_LINES = 160
_SIGNS = {" ": "·", "\t": "→", "\u00a0": "°", "\u3000": "□"}
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class _Line(NamedTuple):
    """All that decides how a line's tiles look. Positions count from the start of the line."""

    text: str
    ends_paragraph: bool
    mixed_direction: bool
    left: float
    width: float
    ids: tuple[int, ...]
    starts: tuple[int, ...]
    ends: tuple[int, ...]


class TilePainter:
    def __init__(self, editor: QPlainTextEdit, document: OpenDocument, workspace: Workspace) -> None:
        self._editor, self._document, self._workspace = editor, document, workspace
        self._theme = workspace.theme
        self._pictures: dict[_Line, QPixmap] = {}

    def forget(self) -> None:
        self._pictures.clear()

    def paint(self, area: QRect) -> None:
        editor, workspace = self._editor, self._workspace
        marked = self._document.matches or self._document.marked_id is not None
        wanted = workspace.highlight or workspace.white_space or marked
        block, offset = editor.firstVisibleBlock(), editor.contentOffset()
        top = offset.y()
        with QPainter(editor.viewport()) as painter:
            painter.fillRect(area, self._theme.colour("page"))
            while wanted and block.isValid() and top <= area.bottom():
                height = editor.blockBoundingRect(block).height()
                if top + height > area.top():
                    self._paint_block(painter, block, QPointF(offset.x(), top), area)
                top += height
                block = block.next()

    def _paint_block(self, painter: QPainter, block: QTextBlock, origin: QPointF, area: QRect) -> None:
        layout = block.layout()
        numbers = range(layout.lineCount())
        first = max(0, bisect_right(numbers, area.top() - origin.y(), key=lambda n: layout.lineAt(n).y()) - 1)
        stop = bisect_right(numbers, area.bottom() - origin.y(), key=lambda n: layout.lineAt(n).y())
        lines = [layout.lineAt(number) for number in range(first, stop)]
        if not lines:
            return
        # Two characters in place of each astral one make Python's positions Qt's.
        text = _ASTRAL.sub(lambda match: match[0] * 2, block.text())
        if composing := layout.preeditAreaText():
            place = layout.preeditAreaPosition()
            text = text[:place] + _ASTRAL.sub("..", composing) + text[place:]
        mixed = bool(RIGHT_TO_LEFT.search(text))
        has_break = block.next().isValid() and not text.endswith(FOLD_MARK)
        ids, starts, ends = self._tokens(
            block, lines[0].textStart(), lines[-1].textStart() + lines[-1].textLength() + 1
        )
        left, top = origin.x(), origin.y()
        for number, line in enumerate(lines, first):
            begin = line.textStart()
            end = begin + line.textLength()
            ends_paragraph = has_break and number == len(numbers) - 1
            low, high = bisect_right(ends, begin), bisect_left(starts, end + ends_paragraph)
            box = line.naturalTextRect()
            key = _Line(
                text[begin:end],
                ends_paragraph,
                mixed,
                box.left(),
                box.width(),
                tuple(ids[low:high]),
                tuple([position - begin for position in starts[low:high]]),
                tuple([position - begin for position in ends[low:high]]),
            )
            picture = self._pictures.pop(key, None) or self._draw(key, layout, line, block.textDirection())
            self._pictures[key] = picture
            painter.drawPixmap(round(left), round(top + box.top()), picture)
            if self._document.matches:
                self._paint_matches(painter, block, line, origin, mixed)
        while len(self._pictures) > _CACHED_LINES:
            del self._pictures[next(iter(self._pictures))]

    def _paint_matches(
        self, painter: QPainter, block: QTextBlock, line: QTextLine, origin: QPointF, mixed_direction: bool
    ) -> None:
        matches = self._document.matches
        if matches is None:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(self._theme.colour("warning"), 1.5))
        painter.setBrush(self._theme.colour("soft_warning"))
        measure = LineMeasure(line, mixed_direction)
        base = block.position()
        line_start = Position(base + line.textStart())
        line_end = Position(line_start + line.textLength())
        for start, end in matches.overlapping(line_start, line_end):
            for left, right in measure.extents(max(start, line_start) - base, min(end, line_end) - base):
                box = QRectF(left, line.y() + 1, right - left, line.height() - 2)
                painter.drawRoundedRect(box.translated(origin), 3, 3)

    def _tokens(self, block: QTextBlock, start: int, end: int) -> tuple[list[int], list[int], list[int]]:
        """Ranges within the block's layout, where text being composed pushes the rest along."""
        index = self._document.index
        if index is None:
            return [], [], []
        origin, layout = block.position(), block.layout()
        composing = utf16_length(layout.preeditAreaText())
        span = index.between(Position(origin + max(0, start - composing)), Position(origin + end))
        starts, ends = span.starts - origin, span.ends - origin
        if composing:
            place = layout.preeditAreaPosition()
            starts, ends = starts + composing * (starts >= place), ends + composing * (ends > place)
        return span.ids.tolist(), starts.tolist(), ends.tolist()

    def _draw(
        self, content: _Line, layout: QTextLayout, line: QTextLine, direction: Qt.LayoutDirection
    ) -> QPixmap:
        editor = self._editor
        metrics = QFontMetricsF(editor.font())
        ratio = editor.devicePixelRatioF()
        break_width = metrics.averageCharWidth() * 1.1
        right = max(editor.viewport().width(), content.left + content.width + 2 * break_width)
        picture = QPixmap(int(min(right, 16_000) * ratio), int(line.height() * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(self._theme.colour("page"))
        measure = LineMeasure(line, content.mixed_direction)
        begin, length = line.textStart(), len(content.text)
        # A fallback font can make a line several times as tall. The tiles stay with the letters.
        slack, inset = metrics.height() * 0.15, max(1.0, round(metrics.height() * 0.07))
        top = max(0, round(line.ascent() - metrics.ascent() - slack)) + inset
        height = int(min(line.height(), line.ascent() + metrics.descent() + slack)) - inset - top

        def boxes(start: int, end: int) -> list[QRectF]:
            start = max(start, 0)
            extents = measure.extents(begin + start, begin + min(end, length)) if start < length else []
            if end > length and content.ends_paragraph:
                backwards = direction == Qt.LayoutDirection.RightToLeft
                edge = content.left - break_width if backwards else content.left + content.width
                if not content.mixed_direction:
                    edge = measure.extents(begin + length, begin + length)[0][0]
                if extents and not content.mixed_direction:
                    extents[-1] = (extents[-1][0], edge + break_width)
                else:
                    extents.append((edge, edge + break_width))
            return [
                QRectF(round(left), top, round(right) - round(left) - 1, height)
                for left, right in extents
                if right - left > 1
            ]

        def is_boundary(position: int) -> bool:
            return position <= 0 or position >= length or layout.isValidCursorPosition(begin + position)

        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            found = cells(
                list(content.starts),
                list(content.ends),
                is_boundary if MAY_CLUSTER.search(content.text) else None,
            )
            self._draw_cells(painter, content.ids, [(cell, boxes(cell.start, cell.end)) for cell in found])
            if self._workspace.white_space:
                painter.setFont(editor.font())
                painter.setPen(self._theme.colour("muted"))
                signs = [(place, _SIGNS[char]) for place, char in enumerate(content.text) if char in _SIGNS]
                for place, sign in signs + [(length, "¶")] * content.ends_paragraph:
                    for box in boxes(place, place + 1):
                        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, sign)
        return picture

    def _draw_cells(
        self, painter: QPainter, ids: tuple[int, ...], placed: list[tuple[TileCell, list[QRectF]]]
    ) -> None:
        theme, marked = self._theme, self._document.marked_id
        shades = tile_shades(list(ids))
        painter.setPen(Qt.PenStyle.NoPen)
        for cell, boxes in placed:
            shade = shades[cell.tokens[0]]
            for box in boxes:
                if self._workspace.highlight:
                    # The darker lip and the gap beside it show the boundary without colour.
                    painter.setBrush(theme.tile_edge(shade))
                    painter.drawRoundedRect(box, 3, 3)
                    painter.setBrush(theme.tile(shade))
                    outline = 1 if theme.projector else 0
                    painter.drawRoundedRect(box.adjusted(outline, outline, -outline, -1.5), 3, 3)
                    if len(cell.tokens) > 1:
                        self._draw_shared(painter, box, [shades[token] for token in cell.tokens])
                if marked is not None and any(ids[token] == marked for token in cell.tokens):
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.setPen(QPen(theme.colour("accent"), 2))
                    painter.drawRoundedRect(box, 3, 3)
                    painter.setPen(Qt.PenStyle.NoPen)

    def _draw_shared(self, painter: QPainter, box: QRectF, shades: list[int]) -> None:
        """A glyph of several tokens: a stripe for each, and their number in the corner."""
        stripe = box.width() / len(shades)
        for place, shade in enumerate(shades[1:], 1):
            painter.fillRect(
                QRectF(box.left() + place * stripe, box.top(), stripe, box.height() - 1.5),
                self._theme.tile(shade),
            )
        font = QFont()
        font.setPixelSize(max(8, round(self._editor.fontMetrics().height() * 0.27)))
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(self._theme.colour("accent"))
        left = box.right() - QFontMetricsF(font).horizontalAdvance(str(len(shades)))
        painter.drawText(QPointF(left, box.top() - 2 + font.pixelSize() * 0.78), str(len(shades)))
        painter.setPen(Qt.PenStyle.NoPen)
