"""A lesson's steps as a row of small tiles, to see how far one has come."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from tessera.lessons.progress import Attempt, StepResult
from tessera.ui.widgets.theme import Theme

_INSET = 2.5
_CORNER_RADIUS = 3
_EDGE_WIDTH = 1
_RING_WIDTH = 2.5
_ROOM_FOR_RING = 4


class StepMarks(QWidget):
    """A mark for each step: full for a point scored, half full where the solution was shown, or empty."""

    # The number of the step that was clicked, from 0.
    chosen = Signal(int)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.attempts: list[Attempt] = []
        self._theme = theme
        self._current: int | None = None
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_attempts(self, attempts: list[Attempt], current: int | None = None) -> None:
        """Show a mark for each attempt, with a ring round that of the current step."""
        self.attempts = attempts
        self._current = current
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self._pitch() * len(self.attempts), self._pitch())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number = int(event.position().x()) // self._pitch()
        self.chosen.emit(min(number, len(self.attempts) - 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = self._pitch()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, attempt in enumerate(self.attempts):
                cell = QRectF(number * pitch, 0, pitch, pitch)
                box = cell.adjusted(_INSET, _INSET, -_INSET, -_INSET)
                self._paint_mark(painter, box, attempt.result, is_current=number == self._current)

    def _paint_mark(self, painter: QPainter, box: QRectF, result: StepResult, *, is_current: bool) -> None:
        colour = self._theme.colour("good" if result is StepResult.RIGHT else "faint")
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        if result is StepResult.RIGHT:
            painter.drawRoundedRect(box, _CORNER_RADIUS, _CORNER_RADIUS)
        elif result is StepResult.SOLUTION_SHOWN:
            lower_half = box.adjusted(0, box.height() / 2, 0, 0)
            painter.drawRoundedRect(lower_half, _CORNER_RADIUS, _CORNER_RADIUS)

        if is_current:
            painter.setPen(QPen(self._theme.colour("accent"), _RING_WIDTH))
        else:
            painter.setPen(QPen(colour, _EDGE_WIDTH))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box, _CORNER_RADIUS, _CORNER_RADIUS)

    def _pitch(self) -> int:
        """The distance from one mark to the next."""
        line_height = self.fontMetrics().height()
        if self._current is None:
            return line_height
        return line_height + _ROOM_FOR_RING
