"""The same job on every model."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QCheckBox

from tessera.language import tr
from tessera.pricing.fit import Verdict
from tessera.pricing.listing import Breadth, PricedModel, cheapest_that_fits, listed_models
from tessera.pricing.prices import Model
from tessera.ui.panes.common.pane import Pane
from tessera.ui.panes.costs.live_survey import LiveSurvey
from tessera.ui.panes.costs.model_cells import accuracy_cell, cost_cell, fit_cell, name_cell, unpriced_cells
from tessera.ui.panes.costs.model_grid import COST, STAR, ModelGrid, ModelRows
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.fields import Choice, line_field
from tessera.ui.widgets.labels import label, show_text
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.tables import Cell, number_cell


class ModelTable(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.quote.changed, delay=0)
        self.survey = LiveSurvey(workspace, self)
        self.search = line_field(tr("Search models and makers"))
        self.search.setClearButtonEnabled(True)
        self.breadth = Choice(tr("Models to list"), {breadth: breadth.label for breadth in Breadth})
        self.only_fitting = QCheckBox(tr("Only those that fit"))
        self.summary = label(wrap=True)
        self.model = ModelRows(workspace.theme, self)
        self.table = ModelGrid(self.model)
        self.caveat = label(wrap=True)
        self.star_button = button(tr("Favourite"), self._star)
        self.use_button = button(tr("Use this model"), self._use)
        self.setLayout(
            column(
                row((self.search, 1), self.breadth),
                self.summary,
                (self.table, 1),
                self.caveat,
                row(self.only_fitting, None, self.star_button, self.use_button),
            )
        )
        self.survey.changed.connect(self._fill)
        self.search.textChanged.connect(self._list_others)
        self.breadth.changed.connect(self._list_others)
        self.search.textChanged.connect(self.table.scrollToTop)
        self.only_fitting.toggled.connect(self._fill)
        self.table.clicked.connect(self._clicked)
        self.table.activated.connect(self._activated)

    def refresh(self) -> None:
        self.survey.price_afresh(self._listed_models())

    def show_fitting(self) -> None:
        self.search.clear()
        self.only_fitting.setChecked(True)
        self.table.sortByColumn(COST, Qt.SortOrder.AscendingOrder)

    def current(self) -> str:
        """The name of the selected model, if any."""
        places = self.table.selected_rows()
        return str(self.model.rows[places[0]][0]) if places else ""

    def _listed_models(self) -> list[Model]:
        """The models to price. Each gets a row, unless only those that fit are wanted."""
        services = self.workspace.services
        kept = {self.workspace.model.name, *services.settings.favourites, *services.price_book.own}
        models = services.prices.models.values()
        return listed_models(models, self.breadth.value, search=self.search.text(), kept=kept)

    def _list_others(self) -> None:
        self.survey.price_also(self._listed_models())
        self._fill()

    def _fill(self) -> None:
        models = self._listed_models()
        cheapest = self._cheapest(models)
        self.model.cheapest = cheapest.name if cheapest else ""
        self.summary.setText(self._summary(models, cheapest))
        show_text(self.caveat, self._caveat(), "muted")
        if self.only_fitting.isChecked():
            models = [model for model in models if self._fits(model)]
        favourites = set(self.workspace.services.settings.favourites)
        selected = self.current()
        rows = [(model.name, self._cells(model, is_favourite=model.name in favourites)) for model in models]
        self.model.set_rows(rows, favourites)
        names = [name for name, _ in self.model.rows]
        if selected in names and not self.current():
            self.table.show_row(names.index(selected))

    def _fits(self, model: Model) -> bool:
        quote = self.survey.findings.quotes.get(model.name)
        return quote is not None and quote.fit.verdict is Verdict.FITS

    def _cheapest(self, models: Sequence[Model]) -> Model | None:
        findings = self.survey.findings
        if not findings.are_complete:  # one that is still to come could be cheaper
            return None
        quotes = [findings.quotes[model.name] for model in models if model.name in findings.quotes]
        return cheapest_that_fits(PricedModel(quote.model, quote.dollars, quote.fit) for quote in quotes)

    def _summary(self, models: Sequence[Model], cheapest: Model | None) -> str:
        findings = self.survey.findings
        if not models:
            return tr("No model matches that search.")
        if not findings.are_complete:
            return self.workspace.quote.problem or tr("Pricing the job on each model…")
        if cheapest is None:
            return tr("None of these is both on sale and known to fit.")
        message = tr("Of these, the cheapest that fits is {model}, at {cost}.")
        return message.format(model=cheapest.full_title, cost=findings.quotes[cheapest.name].total)

    def _caveat(self) -> str:
        spread = self.survey.findings.spread
        about = tr("≈ means that the model’s own tokenizer is not available.")
        if spread is None:
            return about
        message = tr("Claude aside, modern tokenizers give this text {low:,} to {high:,} tokens.")
        return " ".join([about, message.format(low=spread.low, high=spread.high)])

    def _cells(self, model: Model, *, is_favourite: bool) -> list[Cell]:
        star = Cell("★" if is_favourite else "☆", tooltip=tr("Favourite"))
        name = name_cell(model, has_own_prices=model.name in self.workspace.services.price_book.own)
        accuracy = accuracy_cell(model)
        findings = self.survey.findings
        if quote := findings.quotes.get(model.name):
            tokens = number_cell(quote.input_tokens)
            cost = cost_cell(quote)
            fit = fit_cell(quote.fit, is_cheapest=model.name == self.model.cheapest)
        else:
            tokens, cost, fit = unpriced_cells(is_waiting=not findings.are_complete)
        return [star, name, tokens, accuracy, cost, fit]

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == STAR:
            self._star()

    def _activated(self, index: QModelIndex) -> None:
        if index.column() != STAR:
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
