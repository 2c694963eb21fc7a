"""Files, chapters and scenes, with their tokens and a box to tick for each."""

import re

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from tessera.costs.money import charge
from tessera.ui.widgets.basics import button, column, label, later, named, plain_tooltip, row
from tessera.ui.widgets.tables import RIGHT
from tessera.ui.workspace import Workspace
from tessera.workflows.sections import CountedSection, counted_sections

_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_MOST_SECTIONS = 5000


class OutlinePane(QWidget):
    """It counts even while hidden, because having sections is what brings it into view."""

    sections_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.items: list[QTreeWidgetItem] = []
        self._shape: list[tuple[str, int]] = []
        self.tree = named(QTreeWidget(), self.tr("Outline"))
        self.tree.setHeaderLabels([self.tr("Outline"), self.tr("Tokens"), "%", self.tr("Cost")])
        self.tree.setProperty("look", "plain")
        self.tree.setIndentation(12)
        self.tree.setUniformRowHeights(True)
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(10)
        header.setResizeContentsPrecision(40)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for number in (1, 2, 3):
            self.tree.headerItem().setTextAlignment(number, RIGHT)
        self.total = label(wrap=True)
        ticks = row(
            button(self.tr("All"), lambda: self._tick(self.items, True)),
            button(self.tr("None"), lambda: self._tick(self.items, False)),
        )
        self.setLayout(column((self.tree, 1), self.total, ticks, margin=6, spacing=5))
        self._timer = later(self, 350, self.refresh)
        for signal in (workspace.tokens_changed, workspace.model_changed, workspace.prices_changed):
            signal.connect(self._timer.start)
        workspace.document_changed.connect(self._show)
        self.tree.itemChanged.connect(self._toggled)
        self.tree.itemClicked.connect(self._go_to)
        self.tree.itemActivated.connect(self._go_to)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """When it is narrow, the titles matter more than the share and the cost."""
        for number, digits in ((2, 37), (3, 31)):
            self.tree.setColumnHidden(
                number, self.width() < digits * self.fontMetrics().horizontalAdvance("0")
            )

    def refresh(self) -> None:
        document = self._workspace.document
        index, revision = document.counted, document.revision
        if index is None:
            return
        shown, places = index.snapshot(), index.token_counter()
        files = document.file_starts()

        def done(sections: list[CountedSection]) -> None:
            if document.revision == revision and document is self._workspace.document:
                document.set_sections(sections if len(sections) <= _MOST_SECTIONS else [])
                self._show()

        self._workspace.jobs.run(self, "outline", lambda _: counted_sections(shown(), files, places), done)

    def _show(self) -> None:
        document, services = self._workspace.document, self._workspace.services
        sections = document.sections
        self.tree.blockSignals(True)
        if (shape := [section[:2] for section in sections]) != self._shape:
            self._shape = shape
            self._rebuild(sections)
        self.tree.model().blockSignals(True)  # or the view would react to each of thousands of cells
        whole = sum(section.tokens for section in sections)
        ticked = document.ticked()
        sent = sum(section.tokens for section, on in zip(sections, ticked, strict=True) if on)
        price, currency = self._workspace.model.rates.input.at(sent), services.currency
        for item, section, on in zip(self.items, sections, ticked, strict=True):
            share = 100 * section.total / max(1, whole)
            cost = currency.format(charge(section.total, price))
            for number, text in enumerate(
                (f"{section.total:,}", f"{share:.0f}" if share >= 10 else f"{share:.1f}", cost), 1
            ):
                item.setText(number, text)
            item.setCheckState(0, _CHECKED if on else _UNCHECKED)
        self.tree.model().blockSignals(False)
        self.tree.blockSignals(False)
        for number in (1, 2, 3):
            self.tree.resizeColumnToContents(number)
        self.tree.viewport().update()
        text = (
            self.tr("Ticked: {0:,} tokens, {1} to send")
            if sections
            else self.tr("Headings, “Chapter 1” lines and scene breaks appear here.")
        )
        self.total.setText(text.format(sent, currency.format(charge(sent, price))))
        self.total.setToolTip(
            plain_tooltip(self.tr("Counted with {0}").format(self._workspace.tokenizer_name))
        )
        self.sections_changed.emit()

    def _rebuild(self, sections: list[CountedSection]) -> None:
        scrolled = self.tree.verticalScrollBar().value()
        self.items = []
        self.tree.clear()
        parents = [self.tree.invisibleRootItem()]
        for section in sections:
            # The word would fill the narrow column; the number and the name say more.
            title = re.sub(r"(?i)^chapter\s+(?=\w+\W+\w)", "", section.title)
            item = QTreeWidgetItem(parents[section.depth], [title or self.tr("(start)")])
            item.setToolTip(0, plain_tooltip(section.title))
            for number in (1, 2, 3):
                item.setTextAlignment(number, RIGHT)
            parents[section.depth + 1 :] = [item]
            self.items.append(item)
        self.tree.setRootIsDecorated(any(section.depth for section in sections))
        self.tree.expandAll()
        self.tree.verticalScrollBar().setValue(scrolled)

    def _toggled(self, item: QTreeWidgetItem) -> None:
        sections, first = self._workspace.document.sections, self.items.index(item)
        stop = next(
            (n for n in range(first + 1, len(sections)) if sections[n].depth <= sections[first].depth),
            len(sections),
        )
        self._tick(self.items[first:stop], item.checkState(0) == _CHECKED)

    def _tick(self, items: list[QTreeWidgetItem], on: bool) -> None:
        document, chosen = self._workspace.document, set(map(id, items))
        ticked = [on if id(item) in chosen else item.checkState(0) == _CHECKED for item in self.items]
        document.tick(ticked)
        self._show()

    def _go_to(self, item: QTreeWidgetItem) -> None:
        start = self._workspace.document.sections[self.items.index(item)].start
        self._workspace.document.select(start, start)
