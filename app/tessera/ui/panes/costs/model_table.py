"""The same job on every model."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QCheckBox, QHeaderView, QWidget

from tessera.language import tr
from tessera.pricing.estimates import estimate
from tessera.pricing.prices import Model
from tessera.quoting.counting import method_for
from tessera.ui.panes.costs.job_form import JobForm
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import button, column, line_field, row
from tessera.ui.widgets.tables import Cell, RecordModel, Table, number_cell

_COST, _FITS = 4, 5
_UNKNOWN = Cell("…", float("inf"))


class ModelTable(QWidget):
    def __init__(self, workspace: Workspace, form: JobForm) -> None:
        super().__init__()
        self._workspace, self._form = workspace, form
        self._counts: dict[str, tuple[int, int]] = {}
        self.search = line_field(tr("Search models and makers"))
        self.search.setClearButtonEnabled(True)
        titles = [
            "★",
            tr("Model"),
            tr("Tokens"),
            tr("Accuracy"),
            tr("Cost"),
            tr("Fits"),
        ]
        self.model = RecordModel(titles, (2, 4), self)
        self.table = Table(tr("All models"), self.model, stretch=1)
        header = self.table.horizontalHeader()
        header.setMinimumSectionSize(10)
        header.setSortIndicatorShown(False)  # the room that it keeps in each column is needed for names
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(0, self.fontMetrics().height() + 4)
        self.only_fitting = QCheckBox(tr("Only those that fit"))
        self.only_fitting.toggled.connect(self._fill)
        self.use_button = button(tr("Use this model"), self._use)
        self.star_button = button(tr("Favourite"), self._star)
        self.setLayout(
            column(
                row((self.search, 1), self.only_fitting),
                (self.table, 1),
                row(None, self.star_button, self.use_button),
            )
        )
        self.search.textChanged.connect(self._fill)
        self.table.clicked.connect(self._clicked)
        self.table.activated.connect(lambda index: self._use() if index.column() else None)

    def show_counts(self, counts: dict[str, tuple[int, int]]) -> None:
        """The draft's and the instructions' tokens, by counter."""
        self._counts = counts
        self._fill()

    def show_fitting(self) -> None:
        self.search.clear()
        self.only_fitting.setChecked(True)
        self.table.sortByColumn(_COST, Qt.SortOrder.AscendingOrder)

    def current(self) -> str:
        return next((self.model.rows[place][0] for place in self.table.selected_rows()), "")

    def _fill(self) -> None:
        services = self._workspace.services
        favourites = set(services.settings.favourites)
        rows = [
            (model.name, self._cells(model, model.name in favourites))
            for model in services.prices.models.values()
            if model.matches(self.search.text())
        ]
        if self.only_fitting.isChecked():
            rows = [(name, cells) for name, cells in rows if cells[_FITS].value == 0]
        self.model.set_rows(rows, favourites)

    def _cells(self, model: Model, favourite: bool) -> list[Cell]:
        method, services = method_for(model), self._workspace.services
        own = tr(" (your prices)") if model.name in services.price_book.own else ""
        name = Cell(
            model.name + own,
            tooltip=tr("{0}, {1}\nContext window: {2:,} tokens").format(
                model.name, model.provider, model.context
            ),
        )
        tokens = cost = fits = _UNKNOWN
        if counts := self._counts.get(method.counter):
            result = estimate(model, self._form.job(*counts))
            tokens, cost = (
                number_cell(sum(counts)),
                Cell(services.currency.format(result.total), float(result.total)),
            )
            fits = Cell(tr("yes"), 0)
            if result.over:
                fits = Cell(tr("no"), result.over, tr("Over by {0:,} tokens").format(result.over))
            elif result.reply_too_long:
                fits = Cell(tr("part"), 0.5, tr("The reply is longer than this model can write at once"))
        return [
            Cell("★" if favourite else "☆", tooltip=tr("Favourite")),
            name,
            tokens,
            Cell(method.accuracy, tooltip=method.explanation),
            cost,
            fits,
        ]

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == 0:
            self._star()

    def _star(self) -> None:
        if name := self.current():
            settings = self._workspace.services.settings
            settings.favourites = sorted(set(settings.favourites) ^ {name})
            self._fill()
            self._workspace.prices_changed.emit()

    def _use(self) -> None:
        if name := self.current():
            self._workspace.choose_model(name)
