"""How full a context window is."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QFont, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from tessera.language import tr
from tessera.ui.widgets.drawings import DrawingView, SizedDrawing, abreast, stacked, text_line
from tessera.ui.widgets.theme import ColourRole, Theme

_PREFERRED_WIDTH = 120
_RADIUS = 4
# The mark at the limit reaches this far above and below the bar.
_OVERHANG = 3
_NARROWEST_PART = 3
_GAP_AFTER_SWATCH = 5
_GAP_IN_KEY = 16
# A window is ruled into its tokens if each gets this many pixels.
_NARROWEST_CELL = 5


class GaugePart(NamedTuple):
    tokens: int
    colour: ColourRole = "accent"
    # What the key says of it.
    caption: str = ""


class WindowGauge(QWidget):
    """Parts laid end to end in a window. What does not fit is hatched, beyond a mark at the limit."""

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__()
        self._theme = theme
        self.parts: list[GaugePart] = []
        self.limit = 0
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    @property
    def used(self) -> int:
        return sum(part.tokens for part in self.parts)

    def show_parts(self, parts: list[GaugePart], limit: int) -> None:
        """With a limit of 0, which is none known, the gauge is empty."""
        self.parts = parts
        self.limit = limit
        share = tr("{used:,} of {limit:,} tokens").format(used=self.used, limit=limit)
        self.setAccessibleDescription(share if limit else "")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(_PREFERRED_WIDTH, self.fontMetrics().height() + _OVERHANG)

    def paintEvent(self, event: QPaintEvent) -> None:
        track = QRectF(self.rect()).adjusted(0.5, _OVERHANG + 0.5, -0.5, -_OVERHANG - 0.5)
        outline = QPainterPath()
        outline.addRoundedRect(track, _RADIUS, _RADIUS)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, self._theme.colour("page"))
            if self.limit:
                token_width = track.width() / max(self.limit, self.used)
                painter.setClipPath(outline)
                self._paint_parts(painter, track, token_width)
                self._paint_cells(painter, track, token_width)
                painter.setClipping(False)
                if self.used > self.limit:
                    self._paint_excess(painter, track, self.limit * token_width)
            painter.strokePath(outline, QPen(self._theme.colour("faint"), 1))

    def _paint_parts(self, painter: QPainter, track: QRectF, token_width: float) -> None:
        left = 0.0
        for part in self.parts:
            if part.tokens:
                width = max(part.tokens * token_width, _NARROWEST_PART)
                painter.fillRect(
                    QRectF(left, track.top(), width, track.height()), self._theme.colour(part.colour)
                )
                left += width

    def _paint_cells(self, painter: QPainter, track: QRectF, token_width: float) -> None:
        if token_width < _NARROWEST_CELL:
            return
        painter.setPen(self._theme.colour("line"))
        for token in range(1, self.limit):
            x = round(token * token_width) + 0.5
            painter.drawLine(QPointF(x, track.top()), QPointF(x, track.bottom()))

    def _paint_excess(self, painter: QPainter, track: QRectF, edge: float) -> None:
        excess = track.adjusted(edge, 0, 0, 0)
        painter.setPen(Qt.PenStyle.NoPen)
        bad = self._theme.colour("bad")
        for brush in (QBrush(self._theme.colour("soft_bad")), QBrush(bad, Qt.BrushStyle.BDiagPattern)):
            painter.setBrush(brush)
            painter.drawRoundedRect(excess, _RADIUS, _RADIUS)
        painter.setPen(QPen(bad, 3))
        painter.drawLine(QPointF(excess.left(), 0), QPointF(excess.left(), self.height()))


class GaugeKey(DrawingView):
    """Each part's colour and caption, in the gauge's order."""

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__(name)
        self._theme = theme
        self._parts: list[GaugePart] = []

    def show_parts(self, parts: list[GaugePart]) -> None:
        self._parts = parts
        self.setAccessibleDescription("\n".join(part.caption for part in parts))
        self.redraw()

    def draw(self, font: QFont, width: float) -> SizedDrawing:
        entries = [self._entry(part, font, width) for part in self._parts]
        if entries and (on_one_line := abreast(entries, _GAP_IN_KEY)).width <= width:
            return on_one_line
        return stacked(entries, gap=0)

    def _entry(self, part: GaugePart, font: QFont, width: float) -> SizedDrawing:
        swatch = text_line("■", font, self._theme.colour(part.colour), width)
        caption = text_line(part.caption, font, self._theme.colour("text"), width - swatch.width)
        return abreast([swatch, caption], _GAP_AFTER_SWATCH)
