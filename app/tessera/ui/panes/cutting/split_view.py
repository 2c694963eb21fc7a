"""Split the draft into parts that each fit."""

from itertools import count
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from tessera.language import tr
from tessera.quoting.counting import method_for
from tessera.quoting.drafts import Draft, make_draft
from tessera.quoting.splitting import Part, save_parts, split_text
from tessera.storage.settings import SMALLEST_PART
from tessera.ui.panes.common.pane import Pane
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import button, column, label, number_field, row, show_text
from tessera.ui.widgets.folders import usual_folder
from tessera.ui.widgets.tables import Cell, RecordModel, Table, number_cell


class SplitView(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace,
            workspace.edited,
            workspace.document_changed,
            workspace.model_changed,
            workspace.scope_changed,
            delay=440,
        )
        self.parts: list[Part] = []
        self._draft = make_draft("")
        self.budget = number_field(
            tr("Tokens a part, at most"),
            SMALLEST_PART,
            99_999_999,
            workspace.services.settings.split_budget,
        )
        self.budget.setSingleStep(1000)
        self.model = RecordModel([tr("Part"), tr("Starts with"), tr("Tokens"), tr("Ends at")], (0, 2), self)
        self.table = Table(tr("Parts"), self.model, sortable=False, stretch=1)
        self.note = label(look="muted", wrap=True)
        self.copy_button, self.save_button = (
            button(tr("Copy this part"), self._copy),
            button(tr("Save all parts…"), self._save, "primary"),
        )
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

    def schedule(self) -> None:
        self._offer(False)
        self.workspace.tasks.cancel(self, "split")
        super().schedule()

    def refresh(self) -> None:
        document, services, budget = self.workspace.document, self.workspace.services, self.budget.value()
        shown, left_out, method = (
            document.shown_snapshot(),
            document.left_out(),
            method_for(self.workspace.model),
        )
        skip_notes = services.settings.job_skip_notes
        services.settings.split_budget = budget
        self._offer(False)
        show_text(self.note, tr("Splitting…"), "muted")

        def work(task: Task) -> tuple[Draft, list[Part]]:
            draft = make_draft(shown(), left_out, skip_notes=skip_notes)
            return draft, split_text(draft.text(), budget, services.counters, method.counter, task.checkpoint)

        def done(result: tuple[Draft, list[Part]]) -> None:
            self._draft, self.parts = result
            self.model.set_rows(
                [
                    (
                        n,
                        [
                            number_cell(n + 1),
                            Cell(" ".join(part.text[:80].split())),
                            number_cell(part.tokens),
                            Cell(part.ends_at),
                        ],
                    )
                    for n, part in enumerate(self.parts)
                ]
            )
            self.table.show_row(0)
            self._offer(bool(self.parts))
            text = tr(
                "The ticked sections, each part recounted for {0} ({1}). Leave room for your "
                "instructions and the reply."
            )
            show_text(self.note, text.format(self.workspace.model.name, method.accuracy), "muted")

        self.workspace.tasks.run(
            self, "split", work, done, failed=lambda problem: show_text(self.note, problem, "bad")
        )

    def _offer(self, ready: bool) -> None:
        for widget in (self.copy_button, self.save_button, self.table):
            widget.setEnabled(ready)

    def _visit(self, place: int) -> None:
        position = self._draft.editor_position(sum(len(part.text) for part in self.parts[:place]))
        self.workspace.document.select(position, position)

    def _copy(self) -> None:
        for place in self.table.selected_rows()[:1]:
            QGuiApplication.clipboard().setText(self.parts[place].text)
            self.workspace.announced.emit(tr("Copied part {0}.").format(place + 1))

    def _save(self) -> None:
        start = str(usual_folder(self.workspace.services.settings))
        parent = QFileDialog.getExistingDirectory(self, tr("Where to put a new folder of parts"), start)
        if parent:
            stem, parts = Path(self.workspace.document.title).stem, self.parts
            names = (tr("{0} parts").format(stem) + f" {number}" * (number > 1) for number in count(1))
            folder = next(path for name in names if not (path := Path(parent) / name).exists())
            saved = tr("Saved {0:,} parts in {1}.").format(len(parts), folder)
            self.workspace.tasks.run(
                self,
                str(folder),
                lambda _: save_parts(parts, folder, stem),
                lambda _: show_text(self.note, saved, "good"),
            )
