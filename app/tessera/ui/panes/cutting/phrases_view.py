"""The repeated phrases that cost most in all."""

from tessera.language import tr
from tessera.quoting.phrases import PhraseCost, repeated_phrases
from tessera.ui.panes.common.pane import Pane
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import column
from tessera.ui.widgets.tables import Cell, RecordModel, Table, number_cell

_MOST_ROWS = 300


class PhrasesView(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.quote.changed, delay=200)
        self.model = RecordModel([tr("Phrase"), tr("Uses"), tr("Tokens")], (1, 2), self)
        self.table = Table(tr("Repeated phrases"), self.model)
        self.table.horizontalHeader().setSortIndicatorShown(False)  # its room is needed for the phrases
        self.hint = label(tr("Looking…"), "muted", wrap=True)
        self.setLayout(column(self.hint, (self.table, 1)))
        self.table.row_chosen.connect(self._visit)
        workspace.quote.outdated.connect(lambda: workspace.tasks.cancel(self, "phrases"))

    def refresh(self) -> None:
        job = self.workspace.quote.current_job
        if job is None:
            return

        def work(task: Task) -> list[PhraseCost]:
            return repeated_phrases(job.counter, job.material.draft.text, task.checkpoint)

        self.workspace.tasks.run(self, "phrases", work, self._show)

    def _show(self, phrases: list[PhraseCost]) -> None:
        self.model.set_rows([(each.phrase, _cells(each)) for each in phrases[:_MOST_ROWS]])
        if phrases:
            self.hint.setText(tr("Click one to visit its places."))
        else:
            self.hint.setText(tr("No phrase of three words or more comes twice."))

    def _visit(self, place: int) -> None:
        phrase, _ = self.model.rows[place]
        self.workspace.find_requested.emit(phrase)


def _cells(cost: PhraseCost) -> list[Cell]:
    return [Cell(cost.phrase, tooltip=cost.phrase), number_cell(cost.uses), number_cell(cost.tokens)]
