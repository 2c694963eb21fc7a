"""A lesson's steps as a row of small tiles, to see how far one has come."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from tessera.lessons.progress import Attempt
from tessera.ui.widgets.theme import Theme


class StepMarks(QWidget):
    """Full for a point scored, half full where the solution was shown, and empty otherwise."""

    chosen = Signal(int)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.attempts: list[Attempt] = []
        self._current: int | None = None
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_attempts(self, attempts: list[Attempt], current: int | None = None) -> None:
        self.attempts, self._current = attempts, current
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self._pitch() * len(self.attempts), self._pitch())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(min(int(event.position().x()) // self._pitch(), len(self.attempts) - 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch, colour = self._pitch(), self._theme.colour
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, attempt in enumerate(self.attempts):
                box = QRectF(number * pitch, 0, pitch, pitch).adjusted(2.5, 2.5, -2.5, -2.5)
                if attempt.scores or attempt.solution_shown:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(colour("good" if attempt.scores else "faint"))
                    painter.drawRoundedRect(
                        box.adjusted(0, box.height() / 2 * (not attempt.scores), 0, 0), 3, 3
                    )
                edge = colour("good" if attempt.scores else "faint")
                painter.setPen(QPen(colour("accent"), 2.5) if number == self._current else QPen(edge, 1))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box, 3, 3)

    def _pitch(self) -> int:
        return self.fontMetrics().height() + (0 if self._current is None else 4)
