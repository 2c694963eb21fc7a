"""The outline's rows, each with a bar behind it for its length."""

import contextlib
import re
from collections.abc import Iterator

from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QPainter, QPainterPath, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from tessera.documents.editions import Changes
from tessera.documents.structure.sections import Section, SectionKind
from tessera.language import tr
from tessera.quoting.shares import SectionShare
from tessera.ui.widgets.labels import plain_tooltip
from tessera.ui.widgets.tables import RIGHT, Index
from tessera.ui.widgets.theme import Theme

_TITLE = 0
_TOKENS = 1
_SHARE = 2
_COST = 3
_CHANGE = 4
_FIGURES = (_TOKENS, _SHARE, _COST)
# The width, in digits, below which each of these columns gives way to the titles.
_SHOWN_FROM = {_SHARE: 37, _COST: 32}
_CHANGE_DIGITS = 7
_TICK_BOX_WIDTH = 21
_NUMBER = Qt.ItemDataRole.UserRole


class OutlineTree(QTreeWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.rows: list[QTreeWidgetItem] = []
        self._shape: list[tuple[str, int, SectionKind]] = []
        self._shares: list[SectionShare] = []
        # The most tokens that a section of each depth has.
        self._longest: dict[int, int] = {}
        self._past_limit: set[int] = set()
        self.setAccessibleName(tr("Outline"))
        self.setHeaderLabels([tr("Outline"), tr("Tokens"), "%", tr("Cost"), tr("Change")])
        self.headerItem().setToolTip(_CHANGE, tr("Words gained or lost"))
        self.setColumnHidden(_CHANGE, True)
        self.setProperty("look", "plain")
        self.setIndentation(12)
        self.setUniformRowHeights(True)
        header = self.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(10)
        header.setResizeContentsPrecision(40)
        header.setSectionResizeMode(_TITLE, QHeaderView.ResizeMode.Stretch)
        for number in (*_FIGURES, _CHANGE):
            self.headerItem().setTextAlignment(number, RIGHT)

    def show_sections(self, sections: list[Section], ticked: list[bool]) -> None:
        shape = [(section.title, section.depth, section.kind) for section in sections]
        if shape != self._shape:
            self._shape = shape
            self._shares = []
            with QSignalBlocker(self):
                self._rebuild(sections)
        with self._changing_every_row():
            for item, is_ticked in zip(self.rows, ticked, strict=True):
                item.setCheckState(_TITLE, Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)

    def show_shares(self, shares: list[SectionShare]) -> None:
        """One for each section, or none while they are being counted."""
        self._shares = shares
        self._longest = {}
        for each in shares:
            depth = each.section.depth
            self._longest[depth] = max(each.tokens, self._longest.get(depth, 1))
        with self._changing_every_row():
            for number, item in enumerate(self.rows):
                texts = _figures(shares[number]) if shares else ("", "", "")
                for column, text in zip(_FIGURES, texts, strict=True):
                    item.setText(column, text)
        if shares:
            for column in _FIGURES:
                self.resizeColumnToContents(column)

    def show_changes(self, changes: Changes | None) -> None:
        if changes is None and self.isColumnHidden(_CHANGE):
            return
        self.setColumnHidden(_CHANGE, changes is None)
        self._fit_columns()
        if changes is None:
            return
        with self._changing_every_row():
            for item, change in zip(self.rows, changes.sections, strict=True):
                item.setText(_CHANGE, change.figure)
                item.setToolTip(_CHANGE, change.explanation)
                item.setForeground(_CHANGE, self._theme.colour("accent"))
        self.resizeColumnToContents(_CHANGE)

    def show_limit(self, numbers: set[int]) -> None:
        """The bars of these sections are red, as they do not fit."""
        self._past_limit = numbers
        self.viewport().update()

    def point_to(self, number: int) -> None:
        item = self.rows[number]
        if not self.viewport().rect().contains(self.visualItemRect(item).center()):
            self.scrollToItem(item, QTreeWidget.ScrollHint.PositionAtCenter)
        self.setCurrentItem(item)

    def drawRow(self, painter: QPainter, options: QStyleOptionViewItem, index: Index) -> None:
        super().drawRow(painter, options, index)
        if not self._shares:
            return
        first = self.model().index(index.row(), _TITLE, index.parent())
        number = first.data(_NUMBER)
        share = self._shares[number]
        title = self.visualRect(first)
        left = title.left() + _TICK_BOX_WIDTH
        length = max(2, (self.viewport().width() - left) * share.tokens / self._longest[share.section.depth])
        if not share.sent:
            colour = self._theme.colour("faint")
        elif number in self._past_limit:
            colour = self._theme.colour("bad")
        else:
            colour = self._theme.colour("accent")
        colour.setAlpha(52 if self._theme.dark else 34)
        bar = QPainterPath()
        bar.addRoundedRect(QRectF(left, title.top() + 2, length, title.height() - 4), 3, 3)
        painter.fillPath(bar, colour)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()
        super().resizeEvent(event)

    def _fit_columns(self) -> None:
        """When it is narrow, the titles matter more than the share and the cost."""
        room = self.width() / self.fontMetrics().horizontalAdvance("0")
        if not self.isColumnHidden(_CHANGE):
            room -= _CHANGE_DIGITS
        for column, digits in _SHOWN_FROM.items():
            self.setColumnHidden(column, room < digits)

    @contextlib.contextmanager
    def _changing_every_row(self) -> Iterator[None]:
        """Repaint once at the end, where the view would react to each of thousands of cells."""
        with QSignalBlocker(self), QSignalBlocker(self.model()):
            yield
        self.viewport().update()

    def _rebuild(self, sections: list[Section]) -> None:
        scrolled = self.verticalScrollBar().value()
        self.rows = []
        self.clear()
        italic = self.font()
        italic.setItalic(True)
        parents = [self.invisibleRootItem()]
        for section in sections:
            # The word would fill the narrow column; the number and the name say more.
            title = re.sub(r"(?i)^chapter\s+(?=\w+\W+\w)", "", section.title)
            item = QTreeWidgetItem(parents[section.depth], [title or section.shown_title])
            item.setToolTip(_TITLE, plain_tooltip(f"{section.shown_title} ({section.kind.label})"))
            if section.kind is SectionKind.OTHER:
                item.setFont(_TITLE, italic)
            item.setData(_TITLE, _NUMBER, len(self.rows))
            for column in (*_FIGURES, _CHANGE):
                item.setTextAlignment(column, RIGHT)
            parents[section.depth + 1 :] = [item]
            self.rows.append(item)
        self.setRootIsDecorated(any(section.depth for section in sections))
        self.expandAll()
        self.verticalScrollBar().setValue(scrolled)


def _figures(share: SectionShare) -> tuple[str, str, str]:
    tokens = f"{share.tokens:,}"
    if not share.sent:
        return tokens, "", ""
    return tokens, f"{100 * share.share:.1f}", str(share.cost)
