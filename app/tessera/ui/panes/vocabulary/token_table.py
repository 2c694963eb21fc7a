"""The vocabulary's table: tokens on their tiles, and as many columns as there is room for."""

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QFontMetricsF, QGuiApplication, QPainter, QResizeEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tessera.language import tr
from tessera.storage.csv_export import csv_text
from tessera.tokenizing.vocabulary import COLUMNS, VocabularyColumn
from tessera.ui.panes.vocabulary.model import VocabularyModel
from tessera.ui.widgets.chips import chip_width, paint_chip, token_chips
from tessera.ui.widgets.tables import Index, Table
from tessera.ui.widgets.theme import Theme

# Text, then figures, so that no right-aligned column runs into a left-aligned one.
_ORDER = (
    VocabularyColumn.ID,
    VocabularyColumn.TOKEN,
    VocabularyColumn.KIND,
    VocabularyColumn.RAW,
    VocabularyColumn.SCRIPT,
    VocabularyColumn.BYTES,
    VocabularyColumn.LENGTH,
    VocabularyColumn.COUNT,
)
# The columns from the most wanted down, each with its least width in digits.
_WIDTHS = {
    VocabularyColumn.ID: 6,
    VocabularyColumn.TOKEN: 13,
    VocabularyColumn.COUNT: 7,
    VocabularyColumn.KIND: 12,
    VocabularyColumn.RAW: 11,
    VocabularyColumn.LENGTH: 7,
    VocabularyColumn.SCRIPT: 9,
    VocabularyColumn.BYTES: 20,
}
_CELL_PADDING = 18
_TILE_INDENT = 6
_TILE_INSET = 2


class _TileDelegate(QStyledItemDelegate):
    def __init__(self, theme: Theme, model: VocabularyModel, table: Table) -> None:
        super().__init__(table)
        self._theme = theme
        self._model = model
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._table.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, self._table)
        token_id = self._model.id_at(index.row())
        if self._model.vocabulary is None or token_id is None:
            return
        [chip] = token_chips(self._model.vocabulary.tokenizer, [token_id])
        chip = chip._replace(caption="")
        font = self._table.font()
        metrics = QFontMetricsF(font)
        box = QRectF(option.rect).adjusted(_TILE_INDENT, _TILE_INSET, 0, -_TILE_INSET)
        box.setWidth(min(box.width(), chip_width(chip, metrics, metrics)))
        painter.save()
        painter.setClipRect(option.rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_chip(painter, self._theme, chip, box, (font, font))
        painter.restore()


class VocabularyTable(Table):
    """It never scrolls sideways. The least wanted columns give way, but not the one that it is sorted by."""

    def __init__(self, theme: Theme, model: VocabularyModel) -> None:
        super().__init__(tr("Vocabulary"), model, stretch=None)
        self._model = model
        self._always_shown = {VocabularyColumn.ID, VocabularyColumn.TOKEN}
        self._left_out: set[VocabularyColumn] = set()
        self.setItemDelegateForColumn(
            COLUMNS.index(VocabularyColumn.TOKEN), _TileDelegate(theme, model, self)
        )
        header = self.horizontalHeader()
        for place, shown in enumerate(_ORDER):
            header.moveSection(header.visualIndex(COLUMNS.index(shown)), place)
        header.sortIndicatorChanged.connect(self._fit_columns)

    def prefer(self, wanted: VocabularyColumn, *, instead_of: VocabularyColumn) -> None:
        """Always show one column, and leave another out."""
        self._always_shown.add(wanted)
        self._left_out.add(instead_of)
        self._fit_columns()

    def copy(self) -> None:
        model = self._model
        if model.vocabulary:
            rows = model.rows[self.selected_rows()].tolist()
            table = model.vocabulary.table(rows, model.counts)
            QGuiApplication.clipboard().setText(csv_text(table, "\t"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.isVisible():
            self._fit_columns()

    def _fit_columns(self) -> None:
        widths = self._widths_within(self.viewport().width())
        for section, column in enumerate(COLUMNS):
            self.setColumnHidden(section, column not in widths)
            if column in widths:
                self.setColumnWidth(section, widths[column])

    def _widths_within(self, room: int) -> dict[VocabularyColumn, int]:
        digit = self.fontMetrics().horizontalAdvance("0")
        least = {column: digits * digit + _CELL_PADDING for column, digits in _WIDTHS.items()}
        widths = {column: least[column] for column in self._always_shown}
        sorted_by = self.horizontalHeader().sortIndicatorSection()
        if sorted_by >= 0:
            widths[COLUMNS[sorted_by]] = least[COLUMNS[sorted_by]]
        for column in _WIDTHS:
            if column not in widths and column not in self._left_out:
                if sum(widths.values()) + least[column] > room:
                    break
                widths[column] = least[column]
        widths[VocabularyColumn.TOKEN] += room - sum(widths.values())
        return widths
