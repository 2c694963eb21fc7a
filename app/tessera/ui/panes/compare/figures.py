"""The selection, or the whole document, in numbers under each tokenizer."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from tessera.language import tr
from tessera.tokenizing.comparing import Figures, figures
from tessera.ui.panes.common.pane import Pane
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.bars import Bar, BarChart, scale_for
from tessera.ui.widgets.cards import card
from tessera.ui.widgets.drawings import Picture
from tessera.ui.widgets.fields import Choice
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import column, row, scrolling
from tessera.ui.widgets.tables import Cell, RecordModel, Table, number_cell

# The table's width, with names and padding, as a multiple of that of its labels.
_ROOM_FOR_LABELS = 1.6


class _Measure(Enum):
    """One of a tokenizer's figures: a column of the table, and a thing to chart."""

    TOKENS = auto()
    TOKENS_PER_WORD = auto()
    BYTES_PER_TOKEN = auto()
    UNKNOWNS = auto()
    VOCABULARY = auto()

    @property
    def label(self) -> str:
        labels = {
            _Measure.TOKENS: tr("Tokens"),
            _Measure.TOKENS_PER_WORD: tr("Tokens a word"),
            _Measure.BYTES_PER_TOKEN: tr("Bytes a token"),
            _Measure.UNKNOWNS: tr("Unknowns"),
            _Measure.VOCABULARY: tr("Vocabulary size"),
        }
        return labels[self]

    @property
    def heading(self) -> str:
        """A label for a narrow column."""
        headings = {
            _Measure.TOKENS: tr("Tokens"),
            _Measure.TOKENS_PER_WORD: tr("Per\nword"),
            _Measure.BYTES_PER_TOKEN: tr("Bytes\neach"),
            _Measure.UNKNOWNS: tr("Un-\nknown"),
            _Measure.VOCABULARY: tr("Vocab."),
        }
        return headings[self]

    def of(self, measured: Figures) -> float | None:
        values = {
            _Measure.TOKENS: measured.tokens,
            _Measure.TOKENS_PER_WORD: measured.tokens_per_word,
            _Measure.BYTES_PER_TOKEN: measured.bytes_per_token,
            _Measure.UNKNOWNS: measured.unknowns,
            _Measure.VOCABULARY: measured.vocabulary,
        }
        return values[self]

    def cell(self, measured: Figures) -> Cell:
        is_ratio = self in (_Measure.TOKENS_PER_WORD, _Measure.BYTES_PER_TOKEN)
        return number_cell(self.of(measured), ".2f" if is_ratio else ",")


class FiguresView(Pane):
    def __init__(self, workspace: Workspace, names: Callable[[], list[str]]) -> None:
        super().__init__(
            workspace, workspace.selection_changed, workspace.edited, workspace.document_changed, delay=400
        )
        self._names = names
        self._figures: list[Figures] = []
        # What was last counted, so that a cursor that only moves starts no new count.
        self._subject: tuple[object, ...] = ()
        # The most that each measure has been for this text, so that unticking a tokenizer stretches no bar.
        self._largest: dict[_Measure, float] = {}
        titles = [tr("Tokenizer"), *(measure.heading for measure in _Measure)]
        self.model = RecordModel(titles, numeric=range(1, len(titles)), parent=self)
        self.table = Table(tr("Comparison"), self.model)
        self.table.horizontalHeader().setSortIndicatorShown(False)  # it would widen every column
        self.measure = Choice(tr("What to chart"), {measure: measure.label for measure in _Measure})
        self.measure.setMinimumContentsLength(13)
        workspace.theme.changed.connect(self._fit_table)
        self.measure.changed.connect(self._chart)
        self.chart = BarChart(workspace.theme, tr("Comparison chart"))
        self.scope = label(look="muted", wrap=True)
        self.heading = row((self.scope, 1))
        chart = card(row(label(tr("Chart of"), "strong"), self.measure, None), self.chart)
        self.setLayout(column(self.heading, (scrolling(column(chart, self.table, None)), 1)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_table()

    def _fit_table(self) -> None:
        """Spell the headings out where there is room."""
        labels = [measure.label for measure in _Measure]
        needed = self.fontMetrics().horizontalAdvance("".join(labels)) * _ROOM_FOR_LABELS
        headings = labels if self.width() >= needed else [measure.heading for measure in _Measure]
        self.model.titles[1:] = headings
        self.model.headerDataChanged.emit(Qt.Orientation.Horizontal, 1, len(headings))
        self.table.fit_height()

    def picture(self) -> Picture | None:
        if not self._figures:
            return None
        subtitle = f"{self.workspace.document.title}  ·  {self.scope.text()}"
        return Picture(
            tr("{measure}, by tokenizer").format(measure=self.measure.value.label), subtitle, self.chart.draw
        )

    def refresh(self) -> None:
        document = self.workspace.document
        catalog = self.workspace.services.catalog
        names = self._names()
        start, end = document.selection
        selection = document.selection if end > start else None
        subject = (document, document.revision, selection, names)
        if subject == self._subject:
            return
        if subject[:-1] != self._subject[:-1]:
            self._largest = {}
        self._subject = subject
        text = document.snapshot_of_selection()
        self.scope.setText(tr("Counting…"))

        def work(task: Task) -> list[Figures]:
            tokenizers = [catalog.load(name) for name in names]
            return figures(tokenizers, text(), task.checkpoint)

        scope = tr("For the selection") if selection else tr("For the whole document")
        self.workspace.tasks.run(self, "figures", work, partial(self._show, scope))

    def _show(self, scope: str, rows: list[Figures]) -> None:
        self._figures = rows
        self.scope.setText(scope)
        self.model.set_rows([(measured.name, _cells(measured)) for measured in rows])
        self._fit_table()
        self._chart()

    def _chart(self) -> None:
        measure = self.measure.value
        bars = [Bar(each.name, measure.of(each) or 0, measure.cell(each).text) for each in self._figures]
        largest = max((bar.value for bar in bars), default=0)
        self._largest[measure] = max(largest, self._largest.get(measure, 0))
        self.chart.set_bars(bars, scale=scale_for(self._largest[measure]))


def _cells(measured: Figures) -> list[Cell]:
    return [Cell(measured.name), *(measure.cell(measured) for measure in _Measure)]
