"""A stored tokenizer's training, opened again."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from tessera.language import tr
from tessera.training.history import History
from tessera.ui.panes.training.export_buttons import ExportButtons
from tessera.ui.panes.training.presenting import roomy_size
from tessera.ui.panes.training.viewer import TrainingViewer
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.layouts import column, row


class ReplayDialog(QDialog):
    """A tokenizer from the library, with its history."""

    def __init__(self, workspace: Workspace, name: str, history: History, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._name = name
        self.setWindowTitle(tr("How {name} was trained").format(name=name))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.viewer = TrainingViewer(workspace)
        exports = ExportButtons(workspace)
        footer = row((exports, 1), button(tr("Close"), self.accept))
        self.setLayout(column((self.viewer, 1), footer, margin=12))
        self.resize(roomy_size(self))
        self.viewer.show_history(history)
        exports.offer(history)
        self.viewer.token_chosen.connect(self._reveal)

    def _reveal(self, token_id: int) -> None:
        if self._workspace.tokenizer_name != self._name:
            self._workspace.choose_tokenizer(self._name)
        self._workspace.token_requested.emit(token_id)
