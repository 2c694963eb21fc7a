"""Lays the table of models out in a narrow pane, so that titles get all the room that figures do not need."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from tessera.language import tr
from tessera.ui.widgets.tables import DISPLAY, Index, RecordModel, Table
from tessera.ui.widgets.theme import Theme

STAR, TITLE, TOKENS, ACCURACY, COST, FIT = range(6)
# What a cell keeps clear beside its text, in pixels, with a little to spare.
_CELL_MARGINS = 14
# In digits. In a narrower table, the tokens and their accuracy are left to the cost's tooltip.
_DETAILS_SHOWN_FROM = 66


class ModelRows(RecordModel):
    """The row of the model named `cheapest` is tinted."""

    def __init__(self, theme: Theme, parent: QObject) -> None:
        titles = ["★", tr("Model"), tr("Tokens"), tr("Accuracy"), tr("Cost"), tr("Fits")]
        super().__init__(titles, (TOKENS, COST), parent)
        self._theme = theme
        self.cheapest = ""

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == Qt.ItemDataRole.BackgroundRole and index.isValid():
            name, _ = self.rows[index.row()]
            return self._theme.colour("soft_good") if name == self.cheapest else None
        return super().data(index, role)


class _WrappedTitles(QStyledItemDelegate):
    """A title is not cut short, as it is their ends that tell models apart."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.features |= QStyleOptionViewItem.ViewItemFeature.WrapText


class ModelGrid(Table):
    def __init__(self, rows: ModelRows) -> None:
        super().__init__(tr("All models"), rows, stretch=None)
        self._rows = rows
        self.setItemDelegateForColumn(TITLE, _WrappedTitles(self))
        self.setVerticalScrollMode(Table.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setMinimumSectionSize(16)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(TITLE, QHeaderView.ResizeMode.Stretch)
        header.sectionResized.connect(self._column_resized)
        header.sortIndicatorChanged.connect(self._fit_cells)
        rows.modelReset.connect(self._fit_cells)
        rows.dataChanged.connect(self._fit_cells)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_cells()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < _DETAILS_SHOWN_FROM * self.fontMetrics().horizontalAdvance("0")
        for number in (TOKENS, ACCURACY):
            self.setColumnHidden(number, is_narrow)
        super().resizeEvent(event)

    def _fit_cells(self) -> None:
        self.setColumnWidth(STAR, self.fontMetrics().height() + 4)
        for number in (TOKENS, ACCURACY, COST, FIT):
            self.setColumnWidth(number, self._width_for(number))
        self._fit_titles(self.columnWidth(TITLE))

    def _width_for(self, number: int) -> int:
        """Qt's own fitting would keep room for a sorting arrow in every column."""
        texts = {self._rows.titles[number], *(cells[number].text for _, cells in self._rows.rows)}
        width = max(self.fontMetrics().horizontalAdvance(text) for text in texts) + _CELL_MARGINS
        header = self.horizontalHeader()
        if number == header.sortIndicatorSection():
            return max(width, header.sectionSizeHint(number))
        return width

    def _column_resized(self, number: int, _before: int, width: int) -> None:
        """A stretched column is announced before it has its new width."""
        if number == TITLE:
            self._fit_titles(width)

    def _fit_titles(self, width: int) -> None:
        metrics = self.fontMetrics()
        padding = self.verticalHeader().defaultSectionSize() - metrics.height()
        room = QRect(0, 0, width - _CELL_MARGINS, 0)
        for number, (_, cells) in enumerate(self._rows.rows):
            title = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, cells[TITLE].text)
            self.setRowHeight(number, title.height() + padding)
