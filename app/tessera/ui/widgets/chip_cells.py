"""Table cells that show tokens as tiles, or a figure over a bar."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tessera.ui.widgets.chips import Chip, chip_width, paint_chip
from tessera.ui.widgets.drawings import scaled_font
from tessera.ui.widgets.tables import Index
from tessera.ui.widgets.theme import Theme

# A model answers these with a list of chips, and with a bar's length from 0 to 1.
CHIPS = Qt.ItemDataRole.UserRole + 1
BAR = Qt.ItemDataRole.UserRole + 2

_INDENT = 6
_GAP = 2
_BAR_HEIGHT = 3
# Long tokens shrink before they are cut off.
_SCALES = (1.0, 0.85, 0.7)


class ChipCells(QStyledItemDelegate):
    """A cell with chips keeps its text for copying and for screen readers."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._theme = theme

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = QRectF(option.rect)
        if chips := index.data(CHIPS):
            if option.state & QStyle.StateFlag.State_Selected:
                painter.fillRect(cell, self._theme.colour("soft_accent"))
            self._paint_chips(painter, chips, cell, option.font)
            return
        super().paint(painter, option, index)
        if share := index.data(BAR):
            length = share * (cell.width() - 2 * _INDENT)
            bar = QRectF(cell.right() - _INDENT - length, cell.bottom() - _BAR_HEIGHT, length, _BAR_HEIGHT)
            painter.fillRect(bar, self._theme.colour("accent"))

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        size = super().sizeHint(option, index)
        if chips := index.data(CHIPS):
            size.setWidth(_width(chips, option.font) + _INDENT)
        return size

    def _paint_chips(self, painter: QPainter, chips: list[Chip], cell: QRectF, usual_font: QFont) -> None:
        room = cell.width() - _INDENT
        fonts = [scaled_font(usual_font, scale) for scale in _SCALES]
        font = next((each for each in fonts if _width(chips, each) <= room), fonts[-1])
        metrics = QFontMetricsF(font)
        painter.save()
        painter.setClipRect(cell)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        left = cell.left() + _INDENT
        for chip in chips:
            width = chip_width(chip, metrics, metrics)
            rect = QRectF(left, cell.top() + _GAP, width, cell.height() - 2 * _GAP)
            paint_chip(painter, self._theme, chip, rect, (font, font))
            left += width + _GAP
        painter.restore()


def _width(chips: list[Chip], font: QFont) -> int:
    metrics = QFontMetricsF(font)
    return sum(chip_width(chip, metrics, metrics) + _GAP for chip in chips)
