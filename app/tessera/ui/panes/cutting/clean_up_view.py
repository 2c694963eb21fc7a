"""Clean-ups, each with a preview and its measured saving."""

from PySide6.QtWidgets import QHeaderView

from tessera.indexing.positions import Edit
from tessera.language import tr, tr_plural
from tessera.quoting.savings import Saving, clean_up_savings
from tessera.tokenizing.spelling import readable
from tessera.ui.panes.common.pane import Pane
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.tables import Cell, RecordModel, Table, number_cell

_MOST_EXAMPLES = 200
_LONGEST_EXAMPLE = 200
_CONTEXT = 10


def _titles() -> dict[str, str]:
    return {
        "wraps": tr("Join hard-wrapped lines"),
        "spaces": tr("Shorten runs of spaces and blank lines"),
        "invisible": tr("Remove invisible characters"),
        "ligatures": tr("Spell out ligatures such as ﬁ"),
        "notes": tr("Remove comments and pictures"),
    }


class CleanUpView(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.quote.changed, delay=200)
        # Empty while they are out of date, as their edits are for one version of the text.
        self._savings: list[Saving] = []
        self._text = ""
        self.model = RecordModel([tr("Clean-up"), tr("Places"), tr("Saves")], (1, 2), self)
        self.table = Table(tr("Clean-ups"), self.model, sortable=False)
        rows_with_header = len(_titles()) + 1
        self.table.setFixedHeight(self.table.verticalHeader().defaultSectionSize() * rows_with_header + 14)
        self.examples = RecordModel([tr("Now"), tr("After")], (), self)
        self.preview = Table(tr("Preview"), self.examples, sortable=False)
        self.preview.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.note = label(look="muted", wrap=True)
        self.apply_button = button(tr("Apply"), self._apply, "primary")
        self.setLayout(column(self.table, (self.preview, 1), row((self.note, 1), self.apply_button)))
        self.table.row_chosen.connect(self._preview)
        self.preview.row_chosen.connect(self._visit)
        workspace.quote.outdated.connect(self._withdraw)

    def refresh(self) -> None:
        job = self.workspace.quote.current_job
        self._withdraw()
        self.note.setText(self.workspace.quote.problem or tr("Measuring…"))
        if job is None:
            return
        manuscript = job.structure.manuscript
        self.workspace.tasks.run(
            self,
            "savings",
            lambda task: clean_up_savings(job.counter, manuscript, task.checkpoint),
            lambda savings: self._show(manuscript.text, savings),
        )

    def _withdraw(self) -> None:
        self.workspace.tasks.cancel(self, "savings")
        self._savings = []
        self.apply_button.setEnabled(False)

    def _show(self, text: str, savings: list[Saving]) -> None:
        self._text = text
        self._savings = savings
        titles = _titles()
        self.model.set_rows(
            [
                (each.name, [Cell(titles[each.name]), number_cell(len(each.edits)), number_cell(each.tokens)])
                for each in savings
            ]
        )
        chosen = self._chosen()
        if chosen is None or not chosen.edits:
            best = max(savings, key=lambda each: (each.tokens, len(each.edits)))
            self.table.show_row(savings.index(best))
        self._preview()

    def _chosen(self) -> Saving | None:
        places = self.table.selected_rows()
        return self._savings[places[0]] if places and self._savings else None

    def _preview(self) -> None:
        saving = self._chosen()
        if saving is None:
            return
        examples = saving.edits[:_MOST_EXAMPLES]
        self.examples.set_rows([(number, self._example(edit)) for number, edit in enumerate(examples)])
        self.apply_button.setEnabled(bool(examples))
        if examples:
            note = tr("Tokens saved on {model}: {count:,}. One Undo takes it back.")
            self.note.setText(note.format(model=self.workspace.model.title, count=saving.tokens))
        else:
            self.note.setText(tr("Nothing of this kind to clean up."))

    def _example(self, edit: Edit) -> list[Cell]:
        before = self._text[max(0, edit.start - _CONTEXT) : edit.start]
        replaced = self._text[edit.start : edit.end][:_LONGEST_EXAMPLE]
        after = self._text[edit.end : edit.end + _CONTEXT]
        versions = (before + replaced + after, before + edit.text + after)
        return [Cell(readable(version.encode("utf-8", "replace"))) for version in versions]

    def _visit(self, place: int) -> None:
        saving = self._chosen()
        if saving and place < len(saving.edits):
            document = self.workspace.document
            edit = saving.edits[place]
            document.select(document.places.position(edit.start), document.places.position(edit.end))

    def _apply(self) -> None:
        if saving := self._chosen():
            self.workspace.document.apply(saving.edits)
            saved = tr_plural("Saved {count:,} token.", "Saved {count:,} tokens.", saving.tokens)
            self.workspace.announced.emit(saved.format(count=saving.tokens))
