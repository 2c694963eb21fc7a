"""The job: its price, its form, its arithmetic, and whatever is wrong with it."""

from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.ui.panes.costs.export_button import ExportButton
from tessera.ui.panes.costs.plan_form import PlanForm
from tessera.ui.panes.costs.prices_button import PricesButton
from tessera.ui.panes.costs.quote_card import QuoteCard
from tessera.ui.panes.costs.receipt import Receipt
from tessera.ui.panes.costs.saved_jobs_button import SavedJobsButton
from tessera.ui.panes.costs.trouble_box import TroubleBox
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.layouts import column, row, scrolling


class JobPane(QWidget):
    """All that changes its height with the quote lies below the form, so no field moves under the hand."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.card = QuoteCard(workspace.theme)
        self.form = PlanForm(workspace)
        self.receipt = Receipt()
        self.trouble = TroubleBox(workspace)
        self.saved_jobs = SavedJobsButton(workspace)
        self.prices = PricesButton(workspace, lambda: workspace.model.name)
        self.export = ExportButton(workspace)
        middle = scrolling(column(self.form, self.receipt, None, spacing=6))
        buttons = row(self.saved_jobs, None, self.prices, self.export)
        self.setLayout(column(self.card, (middle, 1), self.trouble, buttons, margin=12, spacing=9))
        workspace.quote.changed.connect(self._show)
        workspace.quote.spread_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        live = self._workspace.quote
        job = None if live.waiting else live.job
        self.receipt.setEnabled(job is not None)
        self.trouble.setEnabled(job is not None or bool(live.problem))
        if live.problem:
            self.card.show_instead(tr("No price"))
            self.trouble.show_problem(live.problem)
        elif job is None:
            self.card.show_instead(tr("Counting for {model}…").format(model=self._workspace.model.title))
        else:
            self.card.show_quote(job.quote)
            self.receipt.show_quote(job.quote, live.spread, self._workspace.services.price_book.problem)
            self.trouble.show_job(job)
