"""Clean-ups, each with a preview and its measured saving."""

from tessera.language import tr
from tessera.quoting.counting import method_for
from tessera.quoting.drafts import make_draft
from tessera.quoting.savings import Saving, clean_up_savings
from tessera.tokenizing.spelling import readable
from tessera.ui.panes.common.pane import Pane
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import button, column, label, row
from tessera.ui.widgets.tables import Cell, RecordModel, Table, number_cell

_EXAMPLES, _CONTEXT = 200, 10


class CleanUpView(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace, workspace.edited, workspace.document_changed, workspace.model_changed, delay=440
        )
        self._savings: list[Saving] = []
        self._text = ""
        self._measured: tuple[object, ...] = ()
        self._titles = {
            "wraps": tr("Join hard-wrapped lines"),
            "spaces": tr("Shorten runs of spaces and blank lines"),
            "invisible": tr("Remove invisible characters"),
            "ligatures": tr("Spell out ligatures such as ﬁ"),
            "notes": tr("Remove front matter and comments"),
        }
        self.model = RecordModel([tr("Clean-up"), tr("Places"), tr("Saves")], (1, 2), self)
        self.table = Table(tr("Clean-ups"), self.model, sortable=False)
        self.table.setFixedHeight(self.table.verticalHeader().defaultSectionSize() * 6 + 14)
        self.examples = RecordModel([tr("Now"), tr("After")], (), self)
        self.preview = Table(tr("Preview"), self.examples, sortable=False)
        self.preview.horizontalHeader().setSectionResizeMode(
            self.preview.horizontalHeader().ResizeMode.Stretch
        )
        self.note = label(look="muted", wrap=True)
        self.apply_button = button(tr("Apply"), self._apply, "primary")
        self.setLayout(column(self.table, (self.preview, 1), row((self.note, 1), self.apply_button)))
        self.table.row_chosen.connect(self._preview)
        self.preview.row_chosen.connect(self._visit)

    def schedule(self) -> None:
        self.apply_button.setEnabled(False)
        super().schedule()

    def refresh(self) -> None:
        document, counter = self.workspace.document, method_for(self.workspace.model).counter
        snapshot, count, state = (
            document.snapshot(),
            self.workspace.services.counters.count,
            (document, document.revision),
        )
        self.apply_button.setEnabled(False)
        self.note.setText(tr("Measuring…"))

        def work(task: Task) -> tuple[str, list[Saving]]:
            text = snapshot()
            return text, clean_up_savings(
                text, lambda version: count(counter, [version], checkpoint=task.checkpoint)
            )

        def done(result: tuple[str, list[Saving]]) -> None:
            (self._text, self._savings), self._measured = result, state
            self.model.set_rows(
                [
                    (
                        each.name,
                        [
                            Cell(self._titles[each.name]),
                            number_cell(len(each.edits)),
                            number_cell(each.tokens),
                        ],
                    )
                    for each in self._savings
                ]
            )
            chosen = self._chosen()
            if not (chosen and chosen.edits):
                self.table.show_row(
                    max(
                        range(len(self._savings)),
                        key=lambda n: (self._savings[n].tokens, len(self._savings[n].edits)),
                    )
                )
            self._preview()

        self.workspace.tasks.run(self, "savings", work, done)

    def _chosen(self) -> Saving | None:
        document = self.workspace.document
        fresh = self._measured == (document, document.revision) and document.ready
        return next((self._savings[place] for place in self.table.selected_rows() if fresh), None)

    def _preview(self) -> None:
        saving, text, rows = self._chosen(), self._text, []
        for number, (start, end, replacement) in enumerate(saving.edits[:_EXAMPLES] if saving else ()):
            before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
            versions = (before + middle + after for middle in (text[start:end][:200], replacement))
            rows.append(
                (number, [Cell(readable(version.encode("utf-8", "replace"))) for version in versions])
            )
        self.examples.set_rows(rows)
        self.apply_button.setEnabled(bool(rows))
        note = (
            tr("Tokens saved on {0}: {1:,}. One Undo takes it back.")
            if rows
            else tr("Nothing of this kind to clean up.")
        )
        self.note.setText(note.format(self.workspace.model.name, saving.tokens if saving else 0))

    def _visit(self, place: int) -> None:
        if saving := self._chosen():
            draft = make_draft(self.workspace.document.shown_text())
            self.workspace.document.select(*map(draft.editor_position, saving.edits[place][:2]))

    def _apply(self) -> None:
        if saving := self._chosen():
            self.workspace.document.apply(saving.edits)
            self.workspace.announced.emit(tr("Tokens saved: {0:,}.").format(saving.tokens))
