"""The job with its cost and fit, its requests, and the same job on other models."""

from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.quoting import wording
from tessera.ui.panes.costs.export_button import ExportButton
from tessera.ui.panes.costs.model_table import ModelTable
from tessera.ui.panes.costs.plan_form import PlanForm
from tessera.ui.panes.costs.prices_button import PricesButton
from tessera.ui.panes.costs.quote_card import QuoteCard
from tessera.ui.panes.costs.request_list import RequestList
from tessera.ui.panes.costs.saved_jobs_button import SavedJobsButton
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
        self.requests = RequestList(workspace)
        self.saved_jobs = SavedJobsButton(workspace)
        job_page = scrolling(column(self.card, self.form, None, row((self.footnote, 1), self.saved_jobs)))
        pages = {tr("Job"): job_page, tr("Requests"): self.requests, tr("Models"): self.models}
        self.views, self._pages = sub_views(tr("Cost view"), pages)
        header = row(self.views, None, self.prices, self.export)
        self.setLayout(column(header, (self._pages, 1), margin=10))
        self.card.jump_requested.connect(self._jump_to_overflow)
        self.card.split_requested.connect(self._split_to_fit)
        self.card.fitting_requested.connect(self._list_fitting)
        workspace.quote.changed.connect(self._show)
        workspace.quote.spread_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        live = self._workspace.quote
        if live.problem:
            self.card.show_instead(live.problem)
        elif live.job is None or live.waiting:
            self.card.show_instead(tr("Counting for {model}…").format(model=self._workspace.model.title))
        else:
            quote = live.job.quote
            self.card.show_job(live.job, live.spread)
            problem = self._workspace.services.price_book.problem
            look: Look = "warning" if quote.tariff.table.is_old() or problem else "muted"
            show_text(self.footnote, " ".join([*wording.small_print(quote), problem]).strip(), look)

    def _model_in_view(self) -> str:
        selected = self.models.current() if self.models.isVisible() else ""
        return selected or self._workspace.model.name

    def _split_to_fit(self) -> None:
        document = self._workspace.document
        document.set_plan(document.plan.split_to_fit())

    def _list_fitting(self) -> None:
        self.models.show_fitting()
        self.views.setCurrentIndex(self._pages.indexOf(self.models))

    def _jump_to_overflow(self) -> None:
        document = self._workspace.document
        job = self._workspace.quote.job
        if job and job.past_limit:
            start, _ = job.past_limit[0]
            document.move_cursor(document.places.position(start))
