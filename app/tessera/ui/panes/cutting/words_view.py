"""The words and names that cost most in all."""

from tessera.language import tr
from tessera.quoting.savings import WordCost, WordGroup, costly_words
from tessera.ui.panes.common.pane import Pane
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.fields import Choice
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.tables import Cell, RecordModel, Table, number_cell

_MOST_ROWS = 300


class WordsView(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.quote.changed, delay=200)
        self._words: list[WordCost] = []
        groups = {
            WordGroup.OF_SEVERAL_TOKENS: tr("Words of several tokens"),
            WordGroup.NAMES: tr("Names"),
            WordGroup.ALL: tr("All words"),
        }
        self.kind = Choice(tr("Which words"), groups)
        self.kind.setMinimumContentsLength(18)
        self.model = RecordModel([tr("Word"), tr("Uses"), tr("Each"), tr("Tokens in all")], (1, 2, 3), self)
        self.table = Table(tr("Costly words"), self.model)
        hint = label(tr("Click one to visit its places."), "muted", wrap=True)
        self.setLayout(column(row((hint, 1), self.kind), (self.table, 1)))
        self.kind.changed.connect(self._fill)
        self.table.row_chosen.connect(self._visit)

    def refresh(self) -> None:
        job = self.workspace.quote.current_job
        if job is None:
            return

        def work(task: Task) -> list[WordCost]:
            return costly_words(job.counter, job.structure.manuscript.text, task.checkpoint)

        self.workspace.tasks.run(self, "words", work, self._show)

    def _show(self, words: list[WordCost]) -> None:
        self._words = words
        self._fill()

    def _fill(self) -> None:
        words = [each for each in self._words if each.is_in(self.kind.value)]
        self.model.set_rows([(each.word, _cells(each)) for each in words[:_MOST_ROWS]])

    def _visit(self, place: int) -> None:
        word, _ = self.model.rows[place]
        self.workspace.find_requested.emit(word)


def _cells(cost: WordCost) -> list[Cell]:
    return [
        Cell(cost.word),
        number_cell(cost.uses),
        number_cell(cost.tokens_each, ".1f"),
        number_cell(cost.tokens),
    ]
