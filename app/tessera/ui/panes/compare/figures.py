"""The selection, or the whole document, in numbers under each tokenizer."""

from collections.abc import Callable

from tessera.language import tr
from tessera.tokenizing.comparing import Figures, figures
from tessera.ui.panes.common.pane import Pane, scrolling
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.bars import Bar, BarChart
from tessera.ui.widgets.basics import choice, column, label, row
from tessera.ui.widgets.tables import Cell, RecordModel, Table, number_cell

_FORMATS = (",", ".2f", ".2f", ",", ",")


class FiguresView(Pane):
    def __init__(self, workspace: Workspace, names: Callable[[], list[str]]) -> None:
        super().__init__(
            workspace, workspace.selection_changed, workspace.edited, workspace.document_changed, delay=400
        )
        self._names = names
        self._figures: list[Figures] = []
        self._subject: tuple[object, ...] = ()
        measures = [
            tr("Tokens"),
            tr("Tokens a word"),
            tr("Bytes a token"),
            tr("Unknowns"),
            tr("Vocabulary size"),
        ]
        titles = [
            tr("Tokenizer"),
            tr("Tokens"),
            tr("Per\nword"),
            tr("Bytes\neach"),
            tr("Un-\nknown"),
            tr("Vocab."),
        ]
        self.model = RecordModel(titles, range(1, 6), self)
        self.table = Table(tr("Comparison"), self.model)
        self.table.horizontalHeader().setSortIndicatorShown(False)  # it would widen every column
        self.measure = choice(
            tr("What to chart"), [(text, number) for number, text in enumerate(measures)], self._chart
        )
        self.measure.setMinimumContentsLength(13)
        self.chart = BarChart(workspace.theme, tr("Comparison chart"))
        self.scope = label(look="muted")
        self.setLayout(
            column(
                (self.table, 1), row(self.scope, None, self.measure), (scrolling(column(self.chart, None)), 1)
            )
        )

    def refresh(self) -> None:
        document, catalog, names = self.workspace.document, self.workspace.services.catalog, self._names()
        start, end = document.selection
        subject = (document, document.revision, end > start and (start, end), names)
        if subject == self._subject:
            return
        self._subject, text = subject, document.snapshot_of_selection()
        self.scope.setText(tr("Counting…"))

        def done(rows: list[Figures]) -> None:
            self._figures = rows
            self.scope.setText(tr("For the selection") if end > start else tr("For the whole document"))
            self.model.set_rows(
                [(each.name, [Cell(each.name), *map(number_cell, each[1:], _FORMATS)]) for each in rows]
            )
            self._chart()

        self.workspace.tasks.run(
            self,
            "figures",
            lambda task: figures(list(map(catalog.load, names)), text(), task.checkpoint),
            done,
        )

    def _chart(self) -> None:
        measure = self.measure.currentData()
        values = [(each.name, each[1:][measure]) for each in self._figures]
        self.chart.set_bars(
            [
                Bar(name, value or 0, number_cell(value, _FORMATS[measure]).text, n)
                for n, (name, value) in enumerate(values)
            ]
        )
