"""A table whose cells show tokens as tiles, or a figure over a bar."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tessera.ui.widgets.chips import Chip, chip_width, paint_chip
from tessera.ui.widgets.drawings import scaled_font
from tessera.ui.widgets.tables import HeadedModel, Index, Table
from tessera.ui.widgets.theme import Theme

# A model answers these with a list of chips, and with a bar's length from 0 to 1.
CHIPS = Qt.ItemDataRole.UserRole + 1
BAR = Qt.ItemDataRole.UserRole + 2

_INDENT = 6
_GAP = 2
_CELL_PADDING = 14
_BAR_HEIGHT = 3
# Long tokens shrink before they are cut off.
_SCALES = (1.0, 0.85, 0.7)


class ChipTable(Table):
    """Its columns share the width, except those that are given room for a text.

    Measuring the cells instead would take longer than painting them, and make the columns jump.
    """

    def __init__(self, theme: Theme, name: str, model: HeadedModel) -> None:
        self._widest: dict[int, str] = {}
        self._titles = model.titles
        super().__init__(name, model, sortable=False, stretch=None)
        self.setItemDelegate(_ChipCells(theme, self))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def make_room_for(self, widest: dict[int, str]) -> None:
        """Make each of these columns just wide enough for its text and its title."""
        self._widest = widest
        for number in widest:
            self.horizontalHeader().setSectionResizeMode(number, QHeaderView.ResizeMode.Fixed)
        self._fit_columns()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_columns()

    def _fit_columns(self) -> None:
        width = self.fontMetrics().horizontalAdvance
        for number, text in self._widest.items():
            self.setColumnWidth(number, max(width(text), width(self._titles[number])) + _CELL_PADDING)


class _ChipCells(QStyledItemDelegate):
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

    def _paint_chips(self, painter: QPainter, chips: list[Chip], cell: QRectF, usual_font: QFont) -> None:
        room = cell.width() - _INDENT
        for scale in _SCALES:
            font = scaled_font(usual_font, scale)
            if _width(chips, font) <= room:
                break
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
