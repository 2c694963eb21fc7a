"""A horizontal bar chart with a name and a figure on each bar."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tessera.ui.widgets.tables import LEFT, RIGHT
from tessera.ui.widgets.theme import Theme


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
        return self.fontMetrics().height() + 5

    def set_bars(self, bars: list[Bar], current: int | None = None) -> None:
        self.bars, self.current = bars, current
        self.setAccessibleDescription(", ".join(f"{bar.name} {bar.figure}" for bar in bars))
        self.updateGeometry()
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(160, self.row_height * len(self.bars))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose(int(event.position().y()) // self.row_height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        self._choose((self.current or 0) + step) if step else super().keyPressEvent(event)

    def _choose(self, number: int) -> None:
        if 0 <= number < len(self.bars):
            self.chosen.emit(number)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        metrics, theme, height = self.fontMetrics(), self._theme, self.row_height
        names = min(self.width() // 3, max(metrics.horizontalAdvance(bar.name) for bar in self.bars) + 2)
        room = self.width() - names - max(metrics.horizontalAdvance(bar.figure) for bar in self.bars) - 20
        longest = max(bar.value for bar in self.bars) or 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, bar in enumerate(self.bars):
                top, length = number * height, max(2, room * bar.value / longest)
                chosen = number == self.current
                painter.setPen(
                    QPen(theme.colour("accent"), 2) if chosen else QPen(theme.tile_edge(bar.shade), 1.5)
                )
                painter.setBrush(theme.tile(bar.shade))
                painter.drawRoundedRect(QRectF(names + 8, top + 3, length, height - 6), 3, 3)
                painter.setPen(theme.colour("text"))
                name = metrics.elidedText(bar.name, Qt.TextElideMode.ElideRight, names)
                painter.drawText(QRectF(0, top, names, height), RIGHT, name)
                painter.drawText(QRectF(names + length + 14, top, self.width(), height), LEFT, bar.figure)
