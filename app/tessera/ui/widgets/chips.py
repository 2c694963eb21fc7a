"""Tokens drawn as a row of small tiles."""

from bisect import bisect_left
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from tessera.tokenizing.protocol import Piece, Tokenizer
from tessera.tokenizing.spelling import hex_bytes, piece_text
from tessera.ui.widgets.basics import own_viewport, plain_tooltip
from tessera.ui.widgets.theme import Theme, tile_shades

_MARGIN, _GAP, _PADDING, _LONGEST_TEXT = 7, 3, 6, 40
_LEFT_TO_RIGHT = "\u200e"


class Chip(NamedTuple):
    text: str
    caption: str = ""
    shade: int = 0
    tooltip: str = ""
    # "" for a token, "special" for a marker, "lit" to draw the eye, "faded", or "note" for bare text.
    look: str = ""
    starts_group: bool = False
    starts_line: bool = False


def describe(piece: Piece) -> str:
    return f"{piece_text(piece)}\nID {piece.id}\nBytes {hex_bytes(piece.data)}"


def token_chips(tokenizer: Tokenizer, ids: list[int]) -> list[Chip]:
    chips = []
    for token_id, shade in zip(ids, tile_shades(ids), strict=True):
        if piece := tokenizer.piece(token_id):
            chips.append(
                Chip(piece_text(piece), str(token_id), shade, describe(piece), "special" * piece.special)
            )
        else:
            chips.append(Chip("?", str(token_id), look="lit"))
    return chips


class ChipView(QAbstractScrollArea):
    """Click or use the arrow keys to pick chips; drag or hold Shift to pick several.

    With `rows=0` it is as tall as its chips and does not scroll.
    """

    picked = Signal(int, int)
    copy_requested = Signal()

    def __init__(self, theme: Theme, name: str, *, wrap: bool = True, rows: int = 1) -> None:
        super().__init__()
        own_viewport(self)
        self.chips: list[Chip] = []
        self.selection = range(0)
        self.rects: list[QRectF] = []
        self._theme, self._wrap, self._rows = theme, wrap, rows
        self._anchor = self._current = 0
        self.setAccessibleName(name)
        self.setProperty("look", "card")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if not wrap or not rows:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(20)
        theme.changed.connect(self._arrange)

    def set_chips(self, chips: list[Chip], selection: range = range(0)) -> None:
        self.chips, self.selection = chips, selection
        self.setAccessibleDescription(" ".join(f"{chip.text} {chip.caption}" for chip in chips[:60]))
        self._arrange()

    def select(self, selection: range) -> None:
        self.selection = selection
        if selection:
            self.reveal(selection[0])
        self.viewport().update()

    def copy(self) -> None:
        self.copy_requested.emit()

    def reveal(self, number: int) -> None:
        if 0 <= number < len(self.rects):
            bar, rect = self.verticalScrollBar(), self.rects[number]
            lowest = int(rect.bottom()) + _MARGIN - self.viewport().height()
            bar.setValue(min(max(bar.value(), lowest), int(rect.top()) - _MARGIN))

    def chip_at(self, point: QPointF) -> int | None:
        point = point + QPointF(0, self.verticalScrollBar().value())
        reach = _GAP / 2 + 0.5
        return next(
            (
                n
                for n, rect in enumerate(self.rects)
                if rect.adjusted(-reach, -reach, reach, reach).contains(point)
            ),
            None,
        )

    def sizeHint(self) -> QSize:
        return QSize(200, self._height_of(self._rows or 1))

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self._height_of(1))

    def _height_of(self, rows: int) -> int:
        return int(rows * (self._chip_height() + _GAP) - _GAP) + 2 * _MARGIN + 3

    def _fonts(self) -> tuple[QFont, QFont]:
        large, small = self.font(), self.font()
        large.setPointSizeF(large.pointSizeF() * 1.12)
        small.setPointSizeF(small.pointSizeF() * 0.84)
        return large, small

    def _chip_height(self) -> float:
        large, small = self._fonts()
        captions = not self.chips or any(chip.caption for chip in self.chips)
        return round(QFontMetricsF(large).height() + captions * QFontMetricsF(small).height() + 7)

    def _arrange(self) -> None:
        large, small = map(QFontMetricsF, self._fonts())
        height, right = self._chip_height(), self.viewport().width() - _MARGIN
        widths = [
            round(max(large.horizontalAdvance(_shortened(chip.text)), small.horizontalAdvance(chip.caption)))
            + 2 * _PADDING
            for chip in self.chips
        ]
        self.rects = []
        x = y = float(_MARGIN)
        for number, (chip, width) in enumerate(zip(self.chips, widths, strict=True)):
            needed = width
            if chip.starts_group:
                x += 4 * _GAP * (x > _MARGIN)
                following = number + 1
                while following < len(widths) and not self.chips[following].starts_group and needed < right:
                    needed += widths[following] + _GAP
                    following += 1
            if self._wrap and x > _MARGIN and (chip.starts_line or x + needed > right):
                x, y = _MARGIN, y + height + _GAP
            self.rects.append(QRectF(x, y, width, height))
            x += width + _GAP
        self.verticalScrollBar().setRange(0, max(0, int(y + height) + _MARGIN - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())
        if not self._rows:
            self.setFixedHeight(int(y + height) + _MARGIN + 3)
        self.updateGeometry()
        self.viewport().update()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        top = self.verticalScrollBar().value()
        fonts = self._fonts()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(0, -top)
            for number in range(bisect_left(self.rects, float(top), key=QRectF.bottom), len(self.rects)):
                rect = self.rects[number]
                if rect.top() > top + self.viewport().height() or rect.left() > self.viewport().width():
                    break
                paint_chip(painter, self._theme, self.chips[number], rect, fonts, number in self.selection)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            number = self.chip_at(QPointF(event.pos()))
            QToolTip.showText(
                event.globalPos(), "" if number is None else plain_tooltip(self.chips[number].tooltip)
            )
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number = self.chip_at(event.position())
        if number is not None and event.button() == Qt.MouseButton.LeftButton:
            self._pick(number, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        number = self.chip_at(event.position())
        if number is not None and event.buttons() & Qt.MouseButton.LeftButton:
            self._pick(number, True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step and self.chips:
            number = self._moving_end() + step if self.selection else 0
            extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._pick(min(max(number, 0), len(self.chips) - 1), extend)
        else:
            super().keyPressEvent(event)

    def _moving_end(self) -> int:
        return self.selection[0] if self._current < self._anchor else self.selection[-1]

    def _pick(self, number: int, extend: bool) -> None:
        if extend and self.selection:
            self._anchor = self.selection[-1] if self._current < self._anchor else self.selection[0]
        else:
            self._anchor = number
        self._current = number
        self.selection = range(min(self._anchor, number), max(self._anchor, number) + 1)
        self.reveal(number)
        self.viewport().update()
        self.picked.emit(self.selection.start, self.selection.stop)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"


def paint_chip(
    painter: QPainter,
    theme: Theme,
    chip: Chip,
    rect: QRectF,
    fonts: tuple[QFont, QFont],
    selected: bool = False,
) -> None:
    fill, pen = theme.tile(chip.shade), QPen(theme.tile_edge(chip.shade), 1)
    if chip.look == "special":
        fill, pen = theme.colour("window"), QPen(theme.colour("muted"), 1, Qt.PenStyle.DashLine)
    elif chip.look == "faded":
        fill, pen = theme.colour("page"), QPen(theme.colour("line"), 1)
    elif chip.look == "lit":
        fill, pen = theme.colour("soft_warning"), QPen(theme.colour("warning"), 2.5)
    if selected:
        pen = QPen(theme.colour("accent"), 2.5)
    if chip.look != "note":
        painter.setPen(pen)
        painter.setBrush(fill)
        painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
    caption_height = QFontMetricsF(fonts[1]).height() if chip.caption else 0
    painter.setFont(fonts[0])
    painter.setPen(theme.colour("muted" if chip.look in ("note", "faded") else "text"))
    text = _LEFT_TO_RIGHT + _shortened(chip.text)
    painter.drawText(rect.adjusted(0, 0, 0, -caption_height), Qt.AlignmentFlag.AlignCenter, text)
    if chip.caption:
        painter.setFont(fonts[1])
        painter.setOpacity(0.75)
        below = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
        painter.drawText(rect.adjusted(0, 0, 0, -3), below, chip.caption)
        painter.setOpacity(1)
