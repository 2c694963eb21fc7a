"""What the plan sends, divided into parts that each fit."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from tessera.language import tr, tr_plural
from tessera.quoting.part_files import new_parts_folder, save_parts
from tessera.quoting.plan import Scope
from tessera.quoting.quote import Quote
from tessera.quoting.quoter import QuotedJob, Quoter
from tessera.quoting.requests import Request
from tessera.storage.settings import MOST_TOKENS, SMALLEST_PART
from tessera.ui.panes.common.pane import Pane
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.fields import number_field
from tessera.ui.widgets.folders import usual_folder
from tessera.ui.widgets.labels import label, show_text
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.tables import Cell, RecordModel, Table, number_cell

_OPENING = 80


class SplitView(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.quote.changed, delay=200)
        self.parts: list[Request] = []
        self._quoter = Quoter(workspace.services.counters)
        last_size = workspace.services.settings.split_budget
        self.budget = number_field(tr("Tokens a part, at most"), SMALLEST_PART, MOST_TOKENS, last_size)
        self.budget.setSingleStep(1000)
        self.model = RecordModel([tr("Part"), tr("Starts with"), tr("Tokens"), tr("Ends at")], (0, 2), self)
        self.table = Table(tr("Parts"), self.model, sortable=False, stretch=1)
        self.note = label(look="muted", wrap=True)
        self.copy_button = button(tr("Copy this part"), self._copy)
        self.save_button = button(tr("Save all parts…"), self._save, "primary")
        self.setLayout(
            column(
                row(label(self.budget.accessibleName()), (self.budget, 1)),
                (self.table, 1),
                self.note,
                row(None, self.copy_button, self.save_button),
            )
        )
        self.budget.valueChanged.connect(self.schedule)
        self.table.row_chosen.connect(self._visit)
        workspace.quote.outdated.connect(self._withdraw)

    def schedule(self) -> None:
        self._withdraw()
        super().schedule()

    def refresh(self) -> None:
        live = self.workspace.quote
        job = live.current_job
        self._withdraw()
        if live.problem:
            self._show_problem(live.problem)
            return
        show_text(self.note, tr("Splitting…"), "muted")
        if job is None:
            return
        self.workspace.services.settings.split_budget = self.budget.value()
        plan = replace(job.quote.plan, part_size=self.budget.value())
        self.workspace.tasks.run(
            self,
            "split",
            lambda task: self._quoter.quote(job.structure, plan, job.quote.tariff, task.checkpoint),
            self._show,
            failed=self._show_problem,
        )

    def _show(self, job: QuotedJob) -> None:
        self.parts = [request for request in job.requests if request.text]
        rows = []
        for number, (part, size) in enumerate(zip(self.parts, job.quote.sizes, strict=False), 1):
            opening = " ".join(part.text[:_OPENING].split())
            rows.append(
                (
                    number,
                    [number_cell(number), Cell(opening), number_cell(size.text), Cell(part.ends_at.label)],
                )
            )
        self.model.set_rows(rows)
        self.table.show_row(0)
        self._offer(bool(self.parts))
        note = (
            _note(job.quote)
            if self.parts
            else tr("Nothing is ticked or selected, so there is nothing to split.")
        )
        show_text(self.note, note, "muted")

    def _show_problem(self, problem: str) -> None:
        show_text(self.note, problem, "bad")

    def _withdraw(self) -> None:
        """Parts of an earlier text must not be copied or saved."""
        self.workspace.tasks.cancel(self, "split")
        self._offer(False)

    def _offer(self, ready: bool) -> None:
        for widget in (self.copy_button, self.save_button, self.table):
            widget.setEnabled(ready)

    def _visit(self, place: int) -> None:
        document = self.workspace.document
        start = document.places.position(self.parts[place].start)
        if document.plan.scope is not Scope.SELECTION:  # moving the cursor would end the selection
            document.move_cursor(start)

    def _copy(self) -> None:
        if places := self.table.selected_rows():
            QGuiApplication.clipboard().setText(self.parts[places[0]].text)
            self.workspace.announced.emit(tr("Copied part {number}.").format(number=places[0] + 1))

    def _save(self) -> None:
        texts = [part.text for part in self.parts]
        stem = Path(self.workspace.document.title).stem
        start = str(usual_folder(self.workspace.services.settings))
        parent = QFileDialog.getExistingDirectory(self, tr("Where to put a new folder of parts"), start)
        if not parent:
            return
        folder = new_parts_folder(Path(parent), stem)
        saved = tr_plural(
            "Saved {count:,} part in {folder}.", "Saved {count:,} parts in {folder}.", len(texts)
        )
        self.workspace.tasks.run(
            self,
            str(folder),
            lambda _: save_parts(texts, folder, stem),
            lambda _: show_text(self.note, saved.format(count=len(texts), folder=folder), "good"),
        )


def _note(quote: Quote) -> str:
    if quote.plan.scope is Scope.SELECTION:
        what = tr("The selection, each part recounted for {model} ({accuracy}).")
    else:
        what = tr("The ticked sections, each part recounted for {model} ({accuracy}).")
    sentences = [what.format(model=quote.model.name, accuracy=quote.method.accuracy.label)]
    if len(quote.sizes) > 1:
        price = tr("With your instructions and a reply for each part, the job would cost {total}.")
        sentences.append(price.format(total=quote.total))
    if quote.fit.over:
        sentences.append(tr("These parts are too long to leave room for your instructions and the reply."))
    return " ".join(sentences)
