"""How much of the room a job takes."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.ui.widgets.theme import Theme


class Gauge(QWidget):
    """Solid for the input, paler for the reply. A line marks the limit once it is passed."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._amounts = (0, 0, 1)
        self.setFixedHeight(16)
        self.setAccessibleName(tr("Context gauge"))

    def show_amounts(self, needed: int, reply: int, limit: int) -> None:
        self._amounts = (needed, reply, limit)
        self.setAccessibleDescription(f"{needed / limit:.0%}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        needed, reply, limit = self._amounts
        scale, fill = (
            self.width() / max(needed, limit),
            self._theme.colour("bad" if needed > limit else "accent"),
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for tokens, colour, opacity in (
                (max(needed, limit), self._theme.colour("line"), 0.7),
                (needed, fill, 0.4),
                (needed - reply, fill, 1),
            ):
                painter.setOpacity(opacity)
                painter.setBrush(colour)
                painter.drawRoundedRect(QRectF(0, 3, max(tokens * scale, 4 * bool(tokens)), 10), 4, 4)
            if needed > limit:
                painter.setPen(QPen(self._theme.colour("text"), 2))
                painter.drawLine(int(limit * scale), 0, int(limit * scale), 16)
