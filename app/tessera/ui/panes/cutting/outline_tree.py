"""The outline's rows, each with a bar behind it for its length."""

import re

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from tessera.language import tr
from tessera.quoting.sections import CountedSection
from tessera.ui.widgets.basics import plain_tooltip
from tessera.ui.widgets.tables import RIGHT, Index
from tessera.ui.widgets.theme import ColourRole, Theme

_FIGURES = (1, 2, 3)
_NUMBER = Qt.ItemDataRole.UserRole


class OutlineTree(QTreeWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.rows: list[QTreeWidgetItem] = []
        self._shape: list[tuple[str, int]] = []
        self._lengths: list[float] = []
        self._past_limit = range(0)
        self.setAccessibleName(tr("Outline"))
        self.setHeaderLabels([tr("Outline"), tr("Tokens"), "%", tr("Cost")])
        self.setProperty("look", "plain")
        self.setIndentation(12)
        self.setUniformRowHeights(True)
        header = self.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(10)
        header.setResizeContentsPrecision(40)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for number in _FIGURES:
            self.headerItem().setTextAlignment(number, RIGHT)

    def show_sections(self, sections: list[CountedSection], ticked: list[bool], costs: list[str]) -> None:
        self.blockSignals(True)
        if (shape := [section[:2] for section in sections]) != self._shape:
            self._shape = shape
            self._rebuild(sections)
        self.model().blockSignals(True)  # or the view would react to each of thousands of cells
        whole = max(1, sum(section.tokens for section in sections))
        longest: dict[int, int] = {}
        for section in sections:
            longest[section.depth] = max(section.total, longest.get(section.depth, 1))
        self._lengths = [section.total / longest[section.depth] for section in sections]
        for number, (item, section) in enumerate(zip(self.rows, sections, strict=True)):
            share = 100 * section.total / whole
            figures = (f"{section.total:,}", f"{share:.0f}" if share >= 10 else f"{share:.1f}", costs[number])
            for column, text in zip(_FIGURES, figures, strict=True):
                item.setText(column, text)
            item.setCheckState(0, Qt.CheckState.Checked if ticked[number] else Qt.CheckState.Unchecked)
        self.model().blockSignals(False)
        self.blockSignals(False)
        for column in _FIGURES:
            self.resizeColumnToContents(column)
        self.viewport().update()

    def show_limit(self, first: int | None) -> None:
        """The bars are red from the section in which the room runs out."""
        self._past_limit = range(0) if first is None else range(first, len(self.rows))
        self.viewport().update()

    def point_to(self, number: int) -> None:
        item = self.rows[number]
        if not self.viewport().rect().contains(self.visualItemRect(item).center()):
            self.scrollToItem(item, QTreeWidget.ScrollHint.PositionAtCenter)
        self.setCurrentItem(item)

    def drawRow(self, painter: QPainter, options: QStyleOptionViewItem, index: Index) -> None:
        super().drawRow(painter, options, index)
        first = self.model().index(index.row(), 0, index.parent())
        number = first.data(_NUMBER)
        title = self.visualRect(first)
        left = title.left() + 21  # past the tick box
        length = max(2, (self.viewport().width() - left) * self._lengths[number])
        role: ColourRole = "bad" if number in self._past_limit else "accent"
        colour = self._theme.colour(
            role if self.rows[number].checkState(0) == Qt.CheckState.Checked else "faint"
        )
        colour.setAlpha(52 if self._theme.dark else 34)
        bar = QPainterPath()
        bar.addRoundedRect(QRectF(left, title.top() + 2, length, title.height() - 4), 3, 3)
        painter.fillPath(bar, colour)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """When it is narrow, the titles matter more than the share and the cost."""
        for column, digits in ((2, 37), (3, 32)):
            self.setColumnHidden(column, self.width() < digits * self.fontMetrics().horizontalAdvance("0"))
        super().resizeEvent(event)

    def _rebuild(self, sections: list[CountedSection]) -> None:
        scrolled = self.verticalScrollBar().value()
        self.rows = []
        self.clear()
        parents = [self.invisibleRootItem()]
        for section in sections:
            # The word would fill the narrow column; the number and the name say more.
            title = re.sub(r"(?i)^chapter\s+(?=\w+\W+\w)", "", section.title)
            item = QTreeWidgetItem(parents[section.depth], [title or tr("(start)")])
            item.setToolTip(0, plain_tooltip(section.title))
            item.setData(0, _NUMBER, len(self.rows))
            for column in _FIGURES:
                item.setTextAlignment(column, RIGHT)
            parents[section.depth + 1 :] = [item]
            self.rows.append(item)
        self.setRootIsDecorated(any(section.depth for section in sections))
        self.expandAll()
        self.verticalScrollBar().setValue(scrolled)
