"""The words and names that cost most in all."""

from tessera.language import tr
from tessera.quoting.savings import WordCost, costly_words
from tessera.ui.panes.common.pane import Pane
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import choice, column, label, row
from tessera.ui.widgets.tables import Cell, RecordModel, Table, number_cell

_ROWS = 300


class WordsView(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.tokens_changed, delay=440)
        self._words: list[WordCost] = []
        kinds = [
            (tr("Words of several tokens"), "split"),
            (tr("Names"), "names"),
            (tr("All words"), "all"),
        ]
        self.kind = choice(tr("Which words"), kinds, self._fill)
        self.kind.setMinimumContentsLength(18)
        self.model = RecordModel([tr("Word"), tr("Uses"), tr("Each"), tr("Tokens in all")], (1, 2, 3), self)
        self.table = Table(tr("Costly words"), self.model)
        self.setLayout(
            column(
                row((label(tr("Click one to visit its places."), "muted", wrap=True), 1), self.kind),
                (self.table, 1),
            )
        )
        self.table.row_chosen.connect(lambda place: workspace.find_requested.emit(self.model.rows[place][0]))

    def refresh(self) -> None:
        tokenizer, text = self.workspace.tokenizer, self.workspace.document.snapshot()

        def done(words: list[WordCost]) -> None:
            self._words = words
            self._fill()

        if tokenizer:
            self.workspace.tasks.run(
                self, "words", lambda task: costly_words(tokenizer, text(), task.checkpoint), done
            )

    def _fill(self) -> None:
        kind = self.kind.currentData()
        words = [
            each
            for each in self._words
            if kind == "all" or (each.is_name if kind == "names" else each.tokens >= 1.5 * each.uses)
        ]
        self.model.set_rows(
            [
                (
                    each.word,
                    [
                        Cell(each.word),
                        number_cell(each.uses),
                        number_cell(each.tokens / each.uses, ".1f"),
                        number_cell(each.tokens),
                    ],
                )
                for each in words[:_ROWS]
            ]
        )
