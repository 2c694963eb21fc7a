"""The same job on every model."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QCheckBox, QHeaderView

from tessera.language import tr, tr_plural
from tessera.pricing.fit import Fit
from tessera.pricing.methods import method_for
from tessera.pricing.prices import Model
from tessera.quoting.quote import Quote
from tessera.quoting.quoter import ModelSurvey
from tessera.ui.panes.common.pane import Pane
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.fields import line_field
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.tables import Cell, RecordModel, Table, number_cell

_STAR = 0
_NAME = 1
_TOKENS = 2
_COST = 4
_UNKNOWN = Cell("…", float("inf"))


class ModelTable(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.quote.changed, delay=0)
        self.quotes: dict[str, Quote] = {}
        self._survey: ModelSurvey | None = None
        self.search = line_field(tr("Search models and makers"))
        self.search.setClearButtonEnabled(True)
        self.only_fitting = QCheckBox(tr("Only those that fit"))
        titles = ["★", tr("Model"), tr("Tokens"), tr("Accuracy"), tr("Cost"), tr("Fits")]
        self.model = RecordModel(titles, (_TOKENS, _COST), self)
        self.table = Table(tr("All models"), self.model, stretch=_NAME)
        self._narrow_columns()
        self.star_button = button(tr("Favourite"), self._star)
        self.use_button = button(tr("Use this model"), self._use)
        self.setLayout(
            column(
                row((self.search, 1), self.only_fitting),
                (self.table, 1),
                row(None, self.star_button, self.use_button),
            )
        )
        self.search.textChanged.connect(self._fill)
        self.only_fitting.toggled.connect(self._fill)
        self.table.clicked.connect(self._clicked)
        self.table.activated.connect(self._activated)

    def refresh(self) -> None:
        job = self.workspace.quote.current_job
        if job is None:
            self.workspace.tasks.cancel(self, "survey")
            self._show_quotes({})
            return
        if self._survey is None or not self._survey.covers(job):
            self._survey = ModelSurvey(self.workspace.services.counters, job)
            self._show_quotes({})
        survey = self._survey

        def work(task: Task) -> dict[str, Quote]:
            quotes = {}
            for quote in survey.quotes(job.quote, task.checkpoint):
                quotes[quote.model.name] = quote
                task.report(dict(quotes))
            return quotes

        self.workspace.tasks.run(self, "survey", work, self._show_quotes, progress=self._show_quotes)

    def show_fitting(self) -> None:
        self.search.clear()
        self.only_fitting.setChecked(True)
        self.table.sortByColumn(_COST, Qt.SortOrder.AscendingOrder)

    def current(self) -> str:
        """The name of the selected model, if any."""
        places = self.table.selected_rows()
        return str(self.model.rows[places[0]][0]) if places else ""

    def _narrow_columns(self) -> None:
        header = self.table.horizontalHeader()
        header.setMinimumSectionSize(10)
        header.setSortIndicatorShown(False)  # the room that it keeps in each column is needed for names
        header.setSectionResizeMode(_STAR, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(_STAR, self.fontMetrics().height() + 4)

    def _show_quotes(self, quotes: dict[str, Quote]) -> None:
        self.quotes = quotes
        self._fill()

    def _fill(self) -> None:
        services = self.workspace.services
        favourites = set(services.settings.favourites)
        listed = filter(self._is_listed, services.prices.models.values())
        rows = [(model.name, self._cells(model, model.name in favourites)) for model in listed]
        self.model.set_rows(rows, favourites)

    def _is_listed(self, model: Model) -> bool:
        if self.only_fitting.isChecked():
            quote = self.quotes.get(model.name)
            if quote is None or quote.fit.over or quote.fit.reply_fits is False:
                return False
        return model.matches(self.search.text())

    def _cells(self, model: Model, favourite: bool) -> list[Cell]:
        star = Cell("★" if favourite else "☆", tooltip=tr("Favourite"))
        name = self._name_cell(model)
        method = method_for(model)
        accuracy = Cell(method.accuracy.label, tooltip=method.explanation)
        quote = self.quotes.get(model.name)
        if quote is None:
            return [star, name, _UNKNOWN, accuracy, _UNKNOWN, _UNKNOWN]
        cost = Cell(str(quote.total), float(quote.dollars))
        return [star, name, number_cell(quote.input_tokens), accuracy, cost, _fit_cell(quote.fit)]

    def _name_cell(self, model: Model) -> Cell:
        text = model.name
        if model.name in self.workspace.services.price_book.own:
            text = tr("{model} (your prices)").format(model=model.name)
        window = tr("Context window: {tokens:,} tokens").format(tokens=model.context)
        return Cell(text, tooltip=f"{model.name}, {model.provider}\n{window}")

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == _STAR:
            self._star()

    def _activated(self, index: QModelIndex) -> None:
        if index.column() != _STAR:
            self._use()

    def _star(self) -> None:
        if name := self.current():
            settings = self.workspace.services.settings
            settings.favourites = sorted(set(settings.favourites) ^ {name})
            self._fill()
            self.workspace.prices_changed.emit()

    def _use(self) -> None:
        if name := self.current():
            self.workspace.choose_model(name)


def _fit_cell(fit: Fit) -> Cell:
    """It sorts from the best fit to the worst."""
    if fit.over:
        over = tr_plural("Over by {count:,} token", "Over by {count:,} tokens", fit.over)
        return Cell(tr("no"), fit.over, over.format(count=fit.over))
    if fit.reply_fits is False:
        return Cell(tr("part"), 0.5, tr("The reply is longer than this model can write at once"))
    return Cell(tr("yes"), 0)
