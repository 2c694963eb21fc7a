"""The job on other models, and the prices that that goes by."""

from PySide6.QtWidgets import QWidget

from tessera.ui.panes.costs.model_table import ModelTable
from tessera.ui.panes.costs.prices_button import PricesButton
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import column, row


class ModelsPane(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.list = ModelTable(workspace)
        self.prices = PricesButton(workspace, self._model_in_view)
        self.date = label(look="muted", wrap=True)
        self.setLayout(column((self.list, 1), row((self.date, 1), self.prices), margin=12))
        self.setFocusProxy(self.list.search)
        workspace.prices_changed.connect(self._show_date)
        self._show_date()

    def _model_in_view(self) -> str:
        return self.list.current() or self._workspace.model.name

    def _show_date(self) -> None:
        from tessera.quoting.wording import age_of_prices

        self.date.setText(age_of_prices(self._workspace.services.prices))
