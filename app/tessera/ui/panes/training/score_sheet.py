"""The leading pairs, each with its score written out as on a blackboard."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tessera.training.merge_working import Arithmetic
from tessera.ui.widgets.chips import Chip, chip_width, paint_chip
from tessera.ui.widgets.drawings import scaled_font
from tessera.ui.widgets.theme import Theme

# The type is as large as fits, from these multiples of the usual size.
_SCALES = (1.6, 1.45, 1.3, 1.2, 1.1, 1.0, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.6)
_GAP = 8
_CHIP_GAP = 2
_CHIP_PADDING = 6
_LINES_A_ROW = 2.15
_MOST_LINES_A_ROW = 2.8
_CORNER_RADIUS = 6
_CENTRED = Qt.AlignmentFlag.AlignCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ScoreLine(NamedTuple):
    chips: list[Chip]
    arithmetic: Arithmetic
    verdict: str = ""
    wins: bool = False

    @property
    def spoken(self) -> str:
        factor, above, below, result = self.arithmetic
        division = f"({above}) / ({below})" if above else ""
        parts = [" ".join(chip.text for chip in self.chips) + ":", factor, division, result, self.verdict]
        return " ".join(filter(None, parts))


class _SheetColumns(NamedTuple):
    """The width of each, so that the fractions and the results line up."""

    chips: float
    factor: float
    fraction: float
    result: float
    verdict: float


class ScoreSheet(QWidget):
    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__()
        self.lines: list[ScoreLine] = []
        self._theme = theme
        self.setAccessibleName(name)
        theme.changed.connect(self.update)

    def set_lines(self, lines: list[ScoreLine]) -> None:
        self.lines = lines
        self.setAccessibleDescription("\n".join(line.spoken for line in lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.lines:
            return
        font = self._largest_font()
        columns = self._columns(font)
        height = min(self.height() / len(self.lines), QFontMetricsF(font).height() * _MOST_LINES_A_ROW)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, line in enumerate(self.lines):
                self._paint_line(
                    painter, line, QRectF(0, number * height, self.width(), height), columns, font
                )

    def _largest_font(self) -> QFont:
        for scale in _SCALES:
            font = scaled_font(self.font(), scale)
            width = sum(self._columns(font)) + _GAP * (len(_SheetColumns._fields) + 1)
            height = QFontMetricsF(font).height() * _LINES_A_ROW * len(self.lines)
            if width <= self.width() and height <= self.height():
                break
        return font

    def _columns(self, font: QFont) -> _SheetColumns:
        metrics = QFontMetricsF(font)
        width = metrics.horizontalAdvance
        sums = [line.arithmetic for line in self.lines]
        return _SheetColumns(
            chips=max(_chips_width(line.chips, metrics) for line in self.lines),
            factor=max(width(each.factor) for each in sums),
            fraction=max(max(width(each.above), width(each.below)) for each in sums),
            result=max(width(each.result) for each in sums) + _GAP,
            verdict=max(width(line.verdict) for line in self.lines),
        )

    def _paint_line(
        self, painter: QPainter, line: ScoreLine, band: QRectF, columns: _SheetColumns, font: QFont
    ) -> None:
        if line.wins:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._theme.colour("soft_accent"))
            painter.drawRoundedRect(band, _CORNER_RADIUS, _CORNER_RADIUS)
        chips, factor, fraction, result, verdict = _side_by_side(band, columns)
        self._paint_chips(painter, line.chips, chips, font)
        painter.setFont(font)
        painter.setPen(QPen(self._theme.colour("text"), self._theme.scale))
        painter.drawText(factor, _RIGHT | Qt.TextFlag.TextDontClip, line.arithmetic.factor)
        if line.arithmetic.above:
            _paint_fraction(painter, line.arithmetic, fraction)
        painter.drawText(result, _LEFT | Qt.TextFlag.TextDontClip, line.arithmetic.result)
        painter.setPen(self._theme.colour("accent" if line.wins else "muted"))
        painter.drawText(verdict, _LEFT | Qt.TextFlag.TextDontClip, line.verdict)

    def _paint_chips(self, painter: QPainter, chips: list[Chip], area: QRectF, font: QFont) -> None:
        metrics = QFontMetricsF(font)
        height = round(metrics.height()) + _CHIP_PADDING
        left = round(area.left())
        for chip in chips:
            width = chip_width(chip, metrics, metrics)
            rect = QRectF(left, round(area.center().y() - height / 2), width, height)
            paint_chip(painter, self._theme, chip, rect, (font, font))
            left += width + _CHIP_GAP


def _chips_width(chips: list[Chip], metrics: QFontMetricsF) -> float:
    return sum(chip_width(chip, metrics, metrics) + _CHIP_GAP for chip in chips)


def _side_by_side(band: QRectF, widths: _SheetColumns) -> list[QRectF]:
    areas = []
    left = band.left() + _GAP
    for width in widths:
        areas.append(QRectF(left, band.top(), width, band.height()))
        left += width + _GAP
    return areas


def _paint_fraction(painter: QPainter, arithmetic: Arithmetic, area: QRectF) -> None:
    height = QFontMetricsF(painter.font()).height()
    middle = round(area.center().y()) + 0.5
    centred = _CENTRED | Qt.TextFlag.TextDontClip
    painter.drawText(QRectF(area.left(), middle - height, area.width(), height), centred, arithmetic.above)
    painter.drawLine(QLineF(area.left(), middle, area.right(), middle))
    painter.drawText(QRectF(area.left(), middle, area.width(), height), centred, arithmetic.below)
