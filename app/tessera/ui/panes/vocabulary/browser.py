"""The table of every token, with its search and filters."""

from functools import partial

import numpy as np
from PySide6.QtGui import QGuiApplication, QHideEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton

from tessera.language import tr
from tessera.storage.csv_export import csv_file, csv_text
from tessera.tokenizing.protocol import Offsets
from tessera.tokenizing.vocabulary import Query, Vocabulary
from tessera.ui.panes.common.exporting import export
from tessera.ui.panes.common.pane import Pane
from tessera.ui.panes.vocabulary.model import VocabularyModel
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import IconButton, choice, choose, column, label, line_field, row, show_text
from tessera.ui.widgets.tables import Table

_WIDTHS = (8, 15, 15, 20, 9, 13, 11, 8)  # in digits


class _VocabularyTable(Table):
    def copy(self) -> None:
        model = self.model()
        if isinstance(model, VocabularyModel) and model.vocabulary:
            rows = model.vocabulary.table(model.rows[self.selected_rows()].tolist(), model.counts)
            QGuiApplication.clipboard().setText(csv_text(rows, "\t"))


class VocabularyBrowser(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.tokens_changed, workspace.tokenizer_changed, delay=200)
        self._sort = ("id", False)
        self._wanted_id: int | None = None
        self._selecting = False
        self._built: list[Vocabulary] = []  # the last one, kept by the worker that built it
        self.model = VocabularyModel(self)
        self.table = _VocabularyTable(tr("Vocabulary"), self.model, stretch=None)
        for number, digits in enumerate(_WIDTHS):
            self.table.setColumnWidth(number, digits * self.fontMetrics().horizontalAdvance("0") + 6)
        header = self.table.horizontalHeader()
        header.moveSection(7, 2)
        header.moveSection(6, 3)
        header.setStretchLastSection(True)
        self.search = line_field(tr("Search the vocabulary"))
        self.search.setClearButtonEnabled(True)
        ways = [
            (tr("Text"), "text"),
            (tr("Exact token"), "exact"),
            (tr("Regular expression"), "regex"),
            (tr("ID or range"), "id"),
        ]
        self.by = choice(tr("Search by"), ways, self.refresh)
        self.by.setMinimumContentsLength(14)
        kinds = [(name, kind) for kind, name in self.model.kind_names.items()]
        self.kind = choice(tr("Kind"), [(tr("Any kind"), ""), *kinds], self.refresh)
        self.script = choice(tr("Script"), [(tr("Any script"), "")], self.refresh)
        self.in_document = QCheckBox(tr("In this document"))
        self.problem = label(look="bad", wrap=True)
        self.summary, self.occurrence = label(look="muted"), label(look="muted")
        self.previous = IconButton(
            workspace.theme, "chevron-up", tr("Previous occurrence"), partial(self.step, -1)
        )
        self.next = IconButton(workspace.theme, "chevron-down", tr("Next occurrence"), partial(self.step, 1))
        self.export_button = QPushButton(tr("Export"))
        menu = QMenu(self.export_button)
        menu.addAction(tr("Copy Selected Rows"), self.table.copy)
        menu.addAction(tr("Save These Rows as CSV…"), partial(self.export, "csv"))
        menu.addAction(tr("Save These Rows as JSON…"), partial(self.export, "json"))
        self.export_button.setMenu(menu)
        self.setLayout(
            column(
                row((self.search, 1), self.by),
                row((self.kind, 1), (self.script, 1), self.in_document),
                self.problem,
                (self.table, 1),
                row(
                    self.summary,
                    None,
                    self.occurrence,
                    self.previous,
                    self.next,
                    self.export_button,
                    spacing=3,
                ),
                margin=10,
            )
        )
        self.problem.hide()
        self.search.textChanged.connect(self.refresh)
        self.in_document.toggled.connect(self.refresh)
        self.model.sort_requested.connect(self._sort_by)
        self.table.row_chosen.connect(self._mark)
        self.table.activated.connect(lambda _: self.step(1))
        workspace.selection_changed.connect(self._follow_cursor)

    def reveal(self, token_id: int) -> None:
        """Show a token's row, lifting any filter that hides it."""
        self._wanted_id = token_id
        if self.model.place_of(token_id) is None:
            self.search.clear()
            self.kind.setCurrentIndex(0)
            self.script.setCurrentIndex(0)
            self.in_document.setChecked(False)
        self.refresh()

    def refresh(self) -> None:
        tokenizer, index = self.workspace.tokenizer, self.workspace.document.counted
        if tokenizer is None:
            self.model.show(None, np.zeros(0, np.int64), np.zeros(0, np.int64))
            return
        ids = index.ids() if index else None
        filters = (self.kind.currentData(), self.script.currentData(), self.in_document.isChecked())
        query, built = Query(self.search.text(), self.by.currentData(), *filters, *self._sort), self._built
        if not built or built[0].tokenizer is not tokenizer:
            self.summary.setText(tr("Listing the vocabulary…"))

        def work(_: Task) -> tuple[Vocabulary, Offsets, Offsets]:
            if not built or built[0].tokenizer is not tokenizer:
                built[:] = [Vocabulary(tokenizer)]
            counts = built[0].counts_in(ids)
            return built[0], built[0].select(query, counts), counts

        self.workspace.tasks.run(self, "search", work, self._show, failed=partial(show_text, self.problem))

    def step(self, direction: int) -> None:
        document, token_id = self.workspace.document, self.model.id_at(self.table.currentIndex().row())
        if token_id is None or document.counted is None:
            return
        places = np.flatnonzero(document.counted.ids() == token_id)
        if len(places):
            here = document.current_tokens().start
            number = places.searchsorted(here, "right") if direction > 0 else places.searchsorted(here) - 1
            number %= len(places)
            self._selecting = True
            document.mark_token(token_id)
            document.select_tokens(range(int(places[number]), int(places[number]) + 1))
            self._selecting = False
            self.occurrence.setText(tr("{0:,} of {1:,}").format(number + 1, len(places)))

    def export(self, kind: str) -> None:
        vocabulary, rows, counts = self.model.vocabulary, self.model.rows.tolist(), self.model.counts
        if vocabulary:
            export(
                self,
                self.workspace,
                f"{vocabulary.tokenizer.name}.{kind}",
                lambda: (
                    csv_file(vocabulary.table(rows, counts))
                    if kind == "csv"
                    else vocabulary.json_text(rows, counts).encode()
                ),
            )

    def hideEvent(self, event: QHideEvent) -> None:
        self.workspace.document.mark_token(None)

    def _sort_by(self, name: str, descending: bool) -> None:
        self._sort = (name, descending)
        self.refresh()

    def _show(self, result: tuple[Vocabulary, Offsets, Offsets]) -> None:
        vocabulary, rows, _ = result
        fresh = vocabulary is not self.model.vocabulary
        self.problem.hide()
        self.model.show(*result)
        self.summary.setText(tr("{0:,} of {1:,}").format(len(rows), len(vocabulary.ids)))
        if self._wanted_id is not None:
            self._go_to(self._wanted_id)
            self._wanted_id = None
        elif fresh:
            self._follow_cursor()
        if fresh:
            script = self.script.currentData()
            self.script.blockSignals(True)
            while self.script.count() > 1:
                self.script.removeItem(1)
            for name in vocabulary.scripts:
                self.script.addItem(name, name)
            choose(self.script, script)
            self.script.blockSignals(False)
            if self.script.currentData() != script:
                self.refresh()

    def _follow_cursor(self) -> None:
        # Following every keystroke would repaint the table while the user types.
        following = self.isVisible() and not self._selecting and not self._timer.isActive()
        if following and (token_id := self.workspace.document.current_id()) is not None:
            self._go_to(token_id)

    def _go_to(self, token_id: int) -> None:
        if (place := self.model.place_of(token_id)) is not None:
            self.table.show_row(place)
            self._describe(place)

    def _mark(self, place: int) -> None:
        self.workspace.document.mark_token(self.model.id_at(place))
        self._describe(place)

    def _describe(self, place: int) -> None:
        count = int(self.model.counts[self.model.rows[place]])
        self.occurrence.setText(tr("{0:,} in the text").format(count))
        self.previous.setEnabled(count > 0)
        self.next.setEnabled(count > 0)
