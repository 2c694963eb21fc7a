"""How much of the room a job takes."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.pricing.charges import Fit
from tessera.ui.widgets.theme import Theme

_NARROWEST_BAR = 4


class Gauge(QWidget):
    """Solid for the input, paler for the reply. A line marks the limit once it is passed."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._fit = Fit(needed=0, reply=0, limit=1, reply_too_long=False)
        self.setFixedHeight(16)
        self.setAccessibleName(tr("Context gauge"))

    def show_fit(self, fit: Fit) -> None:
        self._fit = fit
        self.setAccessibleDescription(f"{fit.needed / fit.limit:.0%}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        fit = self._fit
        fill = self._theme.colour("bad" if fit.over else "accent")
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            self._draw_bar(painter, fit.limit + fit.over, self._theme.colour("line"), opacity=0.7)
            self._draw_bar(painter, fit.needed, fill, opacity=0.4)
            self._draw_bar(painter, fit.needed - fit.reply, fill, opacity=1)
            if fit.over:
                edge = int(self._width_of(fit.limit))
                painter.setPen(QPen(self._theme.colour("text"), 2))
                painter.drawLine(edge, 0, edge, self.height())

    def _width_of(self, tokens: int) -> float:
        return self.width() * tokens / (self._fit.limit + self._fit.over)

    def _draw_bar(self, painter: QPainter, tokens: int, colour: QColor, *, opacity: float) -> None:
        painter.setOpacity(opacity)
        if tokens:
            painter.setBrush(colour)
            painter.drawRoundedRect(QRectF(0, 3, max(self._width_of(tokens), _NARROWEST_BAR), 10), 4, 4)
