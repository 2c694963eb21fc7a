"""The same job on every model."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, QObject, Qt
from PySide6.QtWidgets import QCheckBox, QHeaderView

from tessera.language import tr
from tessera.pricing.fit import Verdict
from tessera.pricing.listing import Breadth, Offer, cheapest_that_fits, listed_models
from tessera.pricing.prices import Model
from tessera.quoting.quote import Quote
from tessera.quoting.quoter import ModelSurvey
from tessera.ui.panes.common.pane import Pane
from tessera.ui.panes.costs.model_cells import accuracy_cell, fit_cell, name_cell, waiting_fit_cell
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.fields import Choice, line_field
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.tables import DISPLAY, Cell, Index, RecordModel, Table, number_cell
from tessera.ui.widgets.theme import Theme

_STAR = 0
_NAME = 1
_TOKENS = 2
_COST = 4
_WAITING = Cell("…", float("inf"))


class _ModelRows(RecordModel):
    """The row of the model named `cheapest` is tinted."""

    def __init__(self, theme: Theme, parent: QObject) -> None:
        titles = ["★", tr("Model"), tr("Tokens"), tr("Accuracy"), tr("Cost"), tr("Fits")]
        super().__init__(titles, (_TOKENS, _COST), parent)
        self._theme = theme
        self.cheapest = ""

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == Qt.ItemDataRole.BackgroundRole and index.isValid():
            name, _ = self.rows[index.row()]
            return self._theme.colour("soft_good") if name == self.cheapest else None
        return super().data(index, role)


class ModelTable(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.quote.changed, delay=0)
        self.quotes: dict[str, Quote] = {}
        self._survey: ModelSurvey | None = None
        self._is_surveying = False
        self.search = line_field(tr("Search models and makers"))
        self.search.setClearButtonEnabled(True)
        self.breadth = Choice(tr("Models to list"), {breadth: breadth.label for breadth in Breadth})
        self.only_fitting = QCheckBox(tr("Only those that fit"))
        self.summary = label(wrap=True)
        self.model = _ModelRows(workspace.theme, self)
        self.table = Table(tr("All models"), self.model, stretch=_NAME)
        self._narrow_columns()
        self.star_button = button(tr("Favourite"), self._star)
        self.use_button = button(tr("Use this model"), self._use)
        self.setLayout(
            column(
                row((self.search, 1), self.breadth),
                self.summary,
                (self.table, 1),
                row(self.only_fitting, None, self.star_button, self.use_button),
            )
        )
        self.search.textChanged.connect(self._list_others)
        self.breadth.changed.connect(self._list_others)
        self.only_fitting.toggled.connect(self._fill)
        self.model.modelReset.connect(self._fit_rows)
        self.table.clicked.connect(self._clicked)
        self.table.activated.connect(self._activated)

    def refresh(self) -> None:
        self._start_survey(known={})

    def listed_models(self) -> list[Model]:
        """The models to price. Each gets a row, unless only those that fit are wanted."""
        services = self.workspace.services
        kept = {self.workspace.model.name, *services.settings.favourites, *services.price_book.own}
        models = services.prices.models.values()
        return listed_models(models, self.breadth.value, search=self.search.text(), kept=kept)

    def show_fitting(self) -> None:
        self.search.clear()
        self.only_fitting.setChecked(True)
        self.table.sortByColumn(_COST, Qt.SortOrder.AscendingOrder)

    def current(self) -> str:
        """The name of the selected model, if any."""
        places = self.table.selected_rows()
        return str(self.model.rows[places[0]][0]) if places else ""

    def _list_others(self) -> None:
        """The job is the same, so the quotes that there are still hold."""
        if any(model.name not in self.quotes for model in self.listed_models()):
            self._start_survey(known={} if self._is_surveying else self.quotes)
        self._fill()

    def _start_survey(self, known: dict[str, Quote]) -> None:
        job = self.workspace.quote.current_job
        self._is_surveying = True
        if job is None:
            self.workspace.tasks.cancel(self, "survey")
            self._show_quotes({})
            return
        if self._survey is None or not self._survey.covers(job):
            self._survey = ModelSurvey(self.workspace.services.counters, job)
            known = {}
            self._show_quotes({})
        survey = self._survey
        models = [model for model in self.listed_models() if model.name not in known]

        def work(task: Task) -> dict[str, Quote]:
            quotes = dict(known)
            for quote in survey.quotes(job.quote, task.checkpoint, models):
                quotes[quote.model.name] = quote
                task.report(dict(quotes))
            return quotes

        self.workspace.tasks.run(self, "survey", work, self._finish_survey, progress=self._show_quotes)

    def _finish_survey(self, quotes: dict[str, Quote]) -> None:
        self._is_surveying = False
        self._show_quotes(quotes)

    def _narrow_columns(self) -> None:
        header = self.table.horizontalHeader()
        header.setMinimumSectionSize(10)
        header.setSortIndicatorShown(False)  # the room that it keeps in each column is needed for names
        header.setSectionResizeMode(_STAR, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(_STAR, self.fontMetrics().height() + 4)

    def _fit_rows(self) -> None:
        one_line = self.table.verticalHeader().defaultSectionSize()
        for number, (_, cells) in enumerate(self.model.rows):
            further_lines = cells[_NAME].text.count("\n")
            self.table.setRowHeight(number, one_line + further_lines * self.fontMetrics().lineSpacing())

    def _show_quotes(self, quotes: dict[str, Quote]) -> None:
        self.quotes = quotes
        self._fill()

    def _fill(self) -> None:
        models = self.listed_models()
        self._mark_cheapest(models)
        if self.only_fitting.isChecked():
            models = [model for model in models if self._fits(model)]
        favourites = set(self.workspace.services.settings.favourites)
        selected = self.current()
        rows = [(model.name, self._cells(model, is_favourite=model.name in favourites)) for model in models]
        self.model.set_rows(rows, favourites)
        self._fit_rows()
        names = [name for name, _ in self.model.rows]
        if selected in names and not self.current():
            self.table.show_row(names.index(selected))

    def _fits(self, model: Model) -> bool:
        quote = self.quotes.get(model.name)
        return quote is not None and quote.fit.verdict is Verdict.FITS

    def _mark_cheapest(self, models: Sequence[Model]) -> None:
        self.model.cheapest = ""
        if not models:
            self.summary.setText(tr("No model matches that search."))
            return
        if self._is_surveying:  # one that is still to come could be cheaper
            self.summary.setText(tr("Pricing the job on each model…"))
            return
        quotes = [self.quotes[model.name] for model in models if model.name in self.quotes]
        cheapest = cheapest_that_fits(Offer(quote.model, quote.dollars, quote.fit) for quote in quotes)
        if cheapest is None:
            self.summary.setText(tr("None of these is both on sale and known to fit."))
            return
        self.model.cheapest = cheapest.name
        message = tr("The cheapest that fits is {model}, at {cost}.")
        self.summary.setText(message.format(model=cheapest.full_title, cost=self.quotes[cheapest.name].total))

    def _cells(self, model: Model, *, is_favourite: bool) -> list[Cell]:
        star = Cell("★" if is_favourite else "☆", tooltip=tr("Favourite"))
        name = name_cell(model, has_own_prices=model.name in self.workspace.services.price_book.own)
        accuracy = accuracy_cell(model)
        quote = self.quotes.get(model.name)
        if quote is None:
            return [star, name, _WAITING, accuracy, _WAITING, waiting_fit_cell()]
        cost = Cell(str(quote.total), float(quote.dollars))
        fit = fit_cell(quote.fit, is_cheapest=model.name == self.model.cheapest)
        return [star, name, number_cell(quote.input_tokens), accuracy, cost, fit]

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
            self._list_others()
            self.workspace.prices_changed.emit()

    def _use(self) -> None:
        if name := self.current():
            self.workspace.choose_model(name)
