"""The rows of a vocabulary that a search has left, in their order."""

from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal

from tessera.language import tr
from tessera.tokenizing.protocol import Offsets
from tessera.tokenizing.spelling import hex_bytes, readable
from tessera.tokenizing.vocabulary import COLUMNS, KINDS, Vocabulary
from tessera.ui.widgets.basics import plain_tooltip
from tessera.ui.widgets.tables import ALIGNMENT, DISPLAY, ROOT, TOOLTIP, HeadedModel, Index


class VocabularyModel(HeadedModel):
    """It holds an array of row numbers and does no sorting itself: a proxy model would be far too slow."""

    sort_requested = Signal(str, bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__([""] * len(COLUMNS), (0, 4, 7), parent)
        self.titles = [
            tr("ID"), tr("Token"), tr("Raw"), tr("Bytes"), tr("Length"),
            tr("Kind"), tr("Script"), tr("Count"),
        ]  # fmt: skip
        names = [
            tr("word start"), tr("continuation"), tr("number"), tr("punctuation"),
            tr("white space"), tr("byte"), tr("special"),
        ]  # fmt: skip
        self.kind_names = dict(zip(KINDS, names, strict=True))
        self.vocabulary: Vocabulary | None = None
        self.rows = self.counts = np.zeros(0, np.int64)

    def show(self, vocabulary: Vocabulary | None, rows: Offsets, counts: Offsets) -> None:
        if vocabulary is self.vocabulary and len(rows) and np.array_equal(rows, self.rows):
            self.counts = counts
            last = len(COLUMNS) - 1
            self.dataChanged.emit(self.index(0, last), self.index(len(rows) - 1, last))
        else:
            self.beginResetModel()
            self.vocabulary, self.rows, self.counts = vocabulary, rows, counts
            self.endResetModel()

    def id_at(self, place: int) -> int | None:
        return (
            int(self.vocabulary.ids[self.rows[place]])
            if self.vocabulary and 0 <= place < len(self.rows)
            else None
        )

    def place_of(self, token_id: int) -> int | None:
        row = self.vocabulary.row_of(token_id) if self.vocabulary else None
        places = np.flatnonzero(self.rows == row)
        return int(places[0]) if len(places) else None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.sort_requested.emit(COLUMNS[max(column, 0)], order == Qt.SortOrder.DescendingOrder)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP, ALIGNMENT) or not index.isValid() or self.vocabulary is None:
            return None
        if role == ALIGNMENT:
            return self.alignments[index.column()]
        name, row = COLUMNS[index.column()], self.rows[index.row()]
        if name == "count":
            text = f"{self.counts[row]:,}" if self.counts[row] else ""
        else:
            value = self.vocabulary.columns[name][row]
            text = (
                hex_bytes(value)
                if name == "bytes"
                else self.kind_names[value]
                if name == "kind"
                else str(value)
            )
            text = text if text.isprintable() else readable(text.encode())
        return text if role == DISPLAY else plain_tooltip(text)
