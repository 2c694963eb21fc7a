"""What the job costs and whether it fits, for the chosen model and for all of them."""

from PySide6.QtWidgets import QWidget

from tessera.indexing.positions import Position
from tessera.language import tr
from tessera.ui.panes.costs.export_button import ExportButton
from tessera.ui.panes.costs.model_table import ModelTable
from tessera.ui.panes.costs.plan_form import PlanForm
from tessera.ui.panes.costs.prices_button import PricesButton
from tessera.ui.panes.costs.quote_card import QuoteCard
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.labels import Look, label, show_text
from tessera.ui.widgets.layouts import column, row, scrolling, sub_views


class CostPane(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.card = QuoteCard(workspace.theme)
        self.form = PlanForm(workspace)
        self.models = ModelTable(workspace)
        self.prices = PricesButton(workspace, self._model_in_view)
        self.export = ExportButton(workspace)
        self.footnote = label(wrap=True)
        pages = {
            tr("This model"): scrolling(column(self.card, self.form, None)),
            tr("All models"): self.models,
        }
        self.views, stack = sub_views(tr("Cost view"), pages)
        header = row(self.views, None, self.prices, self.export)
        self.setLayout(column(header, (stack, 1), self.footnote, margin=10))
        self.card.jump_requested.connect(self._jump_to_overflow)
        self.card.split_requested.connect(self._split_to_fit)
        self.card.fitting_requested.connect(self._list_fitting)
        workspace.quote.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        live = self._workspace.quote
        if live.problem:
            self.card.show_instead(live.problem)
        elif live.job is None or live.waiting:
            self.card.show_instead(tr("Counting for {model}…").format(model=self._workspace.model.name))
        else:
            quote = live.job.quote
            self.card.show_quote(quote)
            problem = self._workspace.services.price_book.problem
            look: Look = "warning" if quote.tariff.table.is_old() or problem else "muted"
            show_text(self.footnote, " ".join([*quote.small_print, problem]).strip(), look)

    def _model_in_view(self) -> str:
        selected = self.models.current() if self.models.isVisible() else ""
        return selected or self._workspace.model.name

    def _split_to_fit(self) -> None:
        if job := self._workspace.quote.job:
            self._workspace.split_requested.emit(job.quote.part_size_that_fits)

    def _list_fitting(self) -> None:
        self.models.show_fitting()
        self.views.setCurrentIndex(1)

    def _jump_to_overflow(self) -> None:
        document = self._workspace.document
        if document.overflow is not None:
            document.move_cursor(Position(document.overflow.position()))
