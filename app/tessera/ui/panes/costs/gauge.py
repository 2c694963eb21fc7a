"""How much of the room a job takes."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.pricing.fit import Fit
from tessera.ui.widgets.theme import Theme

_NARROWEST_BAR = 4


class Gauge(QWidget):
    """Solid for the input, paler for the reply. A line marks the limit once it is passed."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._fit: Fit | None = None
        self.setFixedHeight(16)
        self.setAccessibleName(tr("Context gauge"))

    def show_fit(self, fit: Fit) -> None:
        self._fit = fit
        self.setAccessibleDescription(f"{fit.needed / fit.limit.tokens:.0%}" if fit.limit else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        fit = self._fit
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            self._draw_bar(painter, 1, self._theme.colour("line"), opacity=0.7)
            if fit is None or fit.limit is None:
                return
            whole = fit.limit.tokens + fit.over
            fill = self._theme.colour("bad" if fit.over else "accent")
            self._draw_bar(painter, fit.needed / whole, fill, opacity=0.4)
            self._draw_bar(painter, fit.input / whole, fill, opacity=1)
            if fit.over:
                edge = int(self.width() * fit.limit.tokens / whole)
                painter.setPen(QPen(self._theme.colour("text"), 2))
                painter.drawLine(edge, 0, edge, self.height())

    def _draw_bar(self, painter: QPainter, share: float, colour: QColor, *, opacity: float) -> None:
        painter.setOpacity(opacity)
        if share:
            painter.setBrush(colour)
            painter.drawRoundedRect(QRectF(0, 3, max(self.width() * share, _NARROWEST_BAR), 10), 4, 4)
