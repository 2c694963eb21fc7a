"""Tables that copy as text, and a model for the small ones."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView

from tessera.storage.csv_export import csv_text
from tessera.ui.widgets.basics import plain_tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
DISPLAY, TOOLTIP, ALIGNMENT = (
    Qt.ItemDataRole.DisplayRole,
    Qt.ItemDataRole.ToolTipRole,
    Qt.ItemDataRole.TextAlignmentRole,
)
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Cell(NamedTuple):
    text: str
    # What it sorts by, where that is not the text.
    value: Any = None
    tooltip: str = ""


def number_cell(value: float | None, form: str = ",") -> Cell:
    return Cell("–", -1) if value is None else Cell(format(value, form), value)


class HeadedModel(QAbstractTableModel):
    """Titled columns, of which the `numeric` ones are aligned right."""

    def __init__(self, titles: Sequence[str], numeric: Sequence[int], parent: QObject) -> None:
        super().__init__(parent)
        self.titles = list(titles)
        self.alignments = [RIGHT if column in numeric else LEFT for column in range(len(titles))]

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == Qt.Orientation.Horizontal and 0 <= section < len(self.titles):
            return (
                self.titles[section]
                if role == DISPLAY
                else self.alignments[section]
                if role == ALIGNMENT
                else None
            )
        return None


class RecordModel(HeadedModel):
    """Rows of cells, each with a key that says what it stands for."""

    def __init__(self, titles: Sequence[str], numeric: Sequence[int], parent: QObject) -> None:
        super().__init__(titles, numeric, parent)
        self.rows: list[tuple[Any, list[Cell]]] = []
        self._given = self.rows
        self._pinned: set[Any] = set()
        self._order = (-1, Qt.SortOrder.AscendingOrder)

    def set_rows(self, rows: list[tuple[Any, list[Cell]]], pinned: set[Any] | None = None) -> None:
        """Rows whose keys are `pinned` come first in every order."""
        self._given, self._pinned = rows, pinned or set()
        self.sort(*self._order)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = (column, order)
        rows = list(self._given)
        if column >= 0:
            rows.sort(
                key=lambda row: (
                    row[1][column].text.casefold() if row[1][column].value is None else row[1][column].value
                ),
                reverse=order == Qt.SortOrder.DescendingOrder,
            )
        rows.sort(key=lambda row: row[0] not in self._pinned)
        if rows and [key for key, _ in rows] == [key for key, _ in self.rows]:
            self.rows = rows  # the same rows with new figures: keep the selection
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(self.titles) - 1))
        else:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP, ALIGNMENT) or not index.isValid():
            return None
        cell = self.rows[index.row()][1][index.column()]
        if role == ALIGNMENT:
            return self.alignments[index.column()]
        return cell.text if role == DISPLAY else plain_tooltip(cell.tooltip or cell.text)


class Table(QTableView):
    """`row_chosen` is for a click or an arrow key, not for a selection made by the program."""

    row_chosen = Signal(int)

    def __init__(
        self, name: str, model: QAbstractItemModel, *, sortable: bool = True, stretch: int | None = 0
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setModel(model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        # A header asks after every selected row to draw itself, which stalls on 200,000 of them.
        header.setSelectionModel(QItemSelectionModel(model, header))
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setResizeContentsPrecision(30)
        self.setSortingEnabled(sortable)
        if stretch is not None:
            header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
            header.setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)
        self.clicked.connect(lambda index: self.row_chosen.emit(index.row()))
        self._fit_rows()

    def selected_rows(self) -> list[int]:
        parts = self.selectionModel().selection()
        spans = (parts.at(number) for number in range(parts.count()))
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})

    def show_row(self, row: int) -> None:
        index = self.model().index(row, max(0, self.columnAt(1)))
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
        if not self.viewport().rect().contains(self.visualRect(index).center()):
            self.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)
        self.scrollTo(index)

    def copy(self) -> None:
        model = self.model()
        rows = (
            [model.index(row, column).data() for column in range(model.columnCount())]
            for row in self.selected_rows()
        )
        QGuiApplication.clipboard().setText(csv_text(rows, "\t"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        self.copy() if event.matches(QKeySequence.StandardKey.Copy) else super().keyPressEvent(event)
        row = self.currentIndex().row()
        if row >= 0 and (row != before or event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            self.row_chosen.emit(row)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_rows()

    def _fit_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
