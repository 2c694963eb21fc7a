"""The job's requests, each ready to paste."""

from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QHeaderView

from tessera.language import tr, tr_plural
from tessera.quoting import wording
from tessera.quoting.part_files import new_parts_folder, save_parts
from tessera.quoting.plan import Scope
from tessera.quoting.quote import RequestQuote
from tessera.quoting.quoter import QuotedJob
from tessera.quoting.requests import done_marks
from tessera.ui.panes.common.pane import Pane
from tessera.ui.panes.costs.request_preview import RequestPreview
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.folders import usual_folder
from tessera.ui.widgets.labels import label, show_text
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.tables import Cell, RecordModel, Table, number_cell

_DONE = 0
_TITLE = 1
_SLACK = 4


class RequestList(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.quote.changed, delay=0)
        # None while the quote is out of date, as requests of an earlier text must not be copied or saved.
        self._job: QuotedJob | None = None
        self._marks: list[str] = []
        self.model = RecordModel(["✓", tr("Request"), tr("Tokens"), tr("Cost"), tr("Fits")], (2, 3), self)
        self.table = Table(tr("Requests"), self.model, sortable=False, stretch=_TITLE)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        header = self.table.horizontalHeader()
        header.setMinimumSectionSize(10)
        header.setSectionResizeMode(_DONE, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(_DONE, self.fontMetrics().height() + 8)
        self.preview = RequestPreview()
        self.note = label(look="muted", wrap=True)
        self.save_button = button(tr("Save all…"), self._save)
        self.copy_button = button(tr("Copy this one"), self._copy_chosen)
        self.next_button = button(tr("Copy next"), self._copy_next, "primary")
        buttons = row(self.save_button, None, self.copy_button, self.next_button)
        self.setLayout(column((self.table, 5), (self.preview, 4), self.note, buttons, margin=12))
        self.table.row_chosen.connect(self._visit)
        self.table.clicked.connect(self._clicked)
        toggle = self.table.addAction(tr("Done"), Qt.Key.Key_Space, lambda: self._toggle(self._chosen()))
        toggle.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        workspace.quote.outdated.connect(self._withdraw)

    def refresh(self) -> None:
        live = self.workspace.quote
        job = live.current_job
        if job is None:
            self._withdraw()
            show_text(self.note, live.problem or tr("Counting…"), "bad" if live.problem else "muted")
            return
        chosen = min(self._chosen(), len(job.requests) - 1)
        self._job = job
        self._marks = done_marks(job.requests)
        self._fill(job)
        self._choose(job, chosen)

    def _withdraw(self) -> None:
        self._job = None
        for each in (self.save_button, self.copy_button, self.next_button):
            each.setEnabled(False)

    def _fill(self, job: QuotedJob) -> None:
        done = [mark in self.workspace.document.done for mark in self._marks]
        self.model.set_rows(
            [(number, _cells(each, done[number])) for number, each in enumerate(job.request_quotes)]
        )
        self._fit_table(len(done))
        has_text = bool(job.requests[0].text.strip())
        self.save_button.setEnabled(has_text)
        self.copy_button.setEnabled(has_text)
        self.next_button.setEnabled(has_text and not all(done))
        problems = [attachment.problem for attachment in job.material.attachments if attachment.problem]
        if problems:
            show_text(self.note, " ".join(problems), "warning")
        elif has_text:
            progress = tr("{done:,} of {count:,} copied.").format(done=sum(done), count=len(done))
            show_text(self.note, progress, "muted")
        else:
            show_text(self.note, tr("Nothing is ticked or selected, so there is nothing to send."), "muted")

    def _fit_table(self, rows: int) -> None:
        """The room that a few requests leave goes to the preview."""
        row_height = self.table.verticalHeader().defaultSectionSize()
        header = self.table.horizontalHeader().sizeHint().height()
        self.table.setMaximumHeight(header + row_height * rows + 2 * self.table.frameWidth() + _SLACK)

    def _chosen(self) -> int:
        return next(iter(self.table.selected_rows()), 0)

    def _choose(self, job: QuotedJob, number: int) -> None:
        self.table.show_row(number)
        self.preview.show_request(job.requests[number])

    def _visit(self, number: int) -> None:
        if self._job is None:
            return
        request = self._job.requests[number]
        self.preview.show_request(request)
        document = self.workspace.document
        if document.plan.scope is not Scope.SELECTION:  # moving the cursor would end the selection
            document.move_cursor(document.places.position(request.start))

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == _DONE:
            self._toggle(index.row())

    def _toggle(self, number: int) -> None:
        if self._job:
            self._set_done(self._job, self.workspace.document.done ^ {self._marks[number]})

    def _set_done(self, job: QuotedJob, marks: frozenset[str]) -> None:
        self.workspace.document.set_done(marks.intersection(self._marks))
        self._fill(job)

    def _copy_chosen(self) -> None:
        self._copy(self._chosen())

    def _copy_next(self) -> None:
        done = self.workspace.document.done
        self._copy(next(number for number, mark in enumerate(self._marks) if mark not in done))

    def _copy(self, number: int) -> None:
        job = self._job
        if job is None:
            return
        QGuiApplication.clipboard().setText(job.requests[number].full_text)
        self._set_done(job, self.workspace.document.done | {self._marks[number]})
        self._choose(job, number)
        self.workspace.announced.emit(tr("Copied: {title}").format(title=job.requests[number].title))

    def _save(self) -> None:
        if self._job is None:
            return
        requests = self._job.requests
        stem = Path(self.workspace.document.title).stem
        start = str(usual_folder(self.workspace.services.settings))
        parent = QFileDialog.getExistingDirectory(self, tr("Where to put a new folder of requests"), start)
        if not parent:
            return
        folder = new_parts_folder(Path(parent), stem)
        saved = tr_plural(
            "Saved {count:,} request in {folder}.", "Saved {count:,} requests in {folder}.", len(requests)
        )
        self.workspace.tasks.run(
            self,
            str(folder),
            lambda _: save_parts((each.full_text for each in requests), len(requests), folder, stem),
            lambda _: show_text(self.note, saved.format(count=len(requests), folder=folder), "good"),
        )


def _cells(request: RequestQuote, is_done: bool) -> list[Cell]:
    reply = tr("With a reply of {count:,} tokens").format(count=request.reply_tokens)
    return [
        Cell("✓" if is_done else "", tooltip=tr("Ticked once it is copied. Click to change that.")),
        Cell(request.title),
        number_cell(request.input_tokens),
        Cell(str(request.cost), tooltip=reply),
        Cell(wording.fit_label(request.fit), tooltip=wording.fit_in_words(request.fit)),
    ]
