"""A horizontal bar chart with a name and a figure on each bar."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tessera.ui.widgets.tables import LEFT, RIGHT
from tessera.ui.widgets.theme import Theme

_LEAST_WIDTH = 160
_SHORTEST_BAR = 2
_ROW_PADDING = 5
_BAR_INSET = 3
_CORNER_RADIUS = 3
_GAP_AFTER_NAME = 8
_GAP_BEFORE_FIGURE = 6
_GAP_AFTER_FIGURE = 6


class Bar(NamedTuple):
    name: str
    value: float
    figure: str
    shade: int = 1


class BarChart(QWidget):
    chosen = Signal(int)

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__()
        self._theme = theme
        self.bars: list[Bar] = []
        self.current: int | None = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def row_height(self) -> int:
        return self.fontMetrics().height() + _ROW_PADDING

    def set_bars(self, bars: list[Bar], current: int | None = None) -> None:
        self.bars = bars
        self.current = current
        self.setAccessibleDescription(", ".join(f"{bar.name} {bar.figure}" for bar in bars))
        self.updateGeometry()
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(_LEAST_WIDTH, self.row_height * len(self.bars))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose(int(event.position().y()) // self.row_height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.current or 0
        if event.key() == Qt.Key.Key_Up:
            self._choose(current - 1)
        elif event.key() == Qt.Key.Key_Down:
            self._choose(current + 1)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        metrics = self.fontMetrics()
        widest_name = max(metrics.horizontalAdvance(bar.name) for bar in self.bars)
        widest_figure = max(metrics.horizontalAdvance(bar.figure) for bar in self.bars)
        names_width = min(self.width() // 3, widest_name + 2)
        gaps = _GAP_AFTER_NAME + _GAP_BEFORE_FIGURE + _GAP_AFTER_FIGURE
        room = self.width() - names_width - widest_figure - gaps
        largest = max(bar.value for bar in self.bars) or 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, bar in enumerate(self.bars):
                length = max(_SHORTEST_BAR, room * bar.value / largest)
                self._paint_row(painter, number, names_width, length)

    def _paint_row(self, painter: QPainter, number: int, names_width: int, length: float) -> None:
        bar = self.bars[number]
        theme = self._theme
        height = self.row_height
        top = number * height
        shape = QRectF(names_width + _GAP_AFTER_NAME, top + _BAR_INSET, length, height - 2 * _BAR_INSET)
        if number == self.current:
            painter.setPen(QPen(theme.colour("accent"), 2))
        else:
            painter.setPen(QPen(theme.tile_edge(bar.shade), 1.5))
        painter.setBrush(theme.tile(bar.shade))
        painter.drawRoundedRect(shape, _CORNER_RADIUS, _CORNER_RADIUS)

        name = self.fontMetrics().elidedText(bar.name, Qt.TextElideMode.ElideRight, names_width)
        painter.setPen(theme.colour("text"))
        painter.drawText(QRectF(0, top, names_width, height), RIGHT, name)
        painter.drawText(
            QRectF(shape.right() + _GAP_BEFORE_FIGURE, top, self.width(), height), LEFT, bar.figure
        )

    def _choose(self, number: int) -> None:
        if 0 <= number < len(self.bars):
            self.chosen.emit(number)
