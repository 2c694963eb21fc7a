"""The ways of looking into a finished run, a tab each."""

from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.training.history import History
from tessera.ui.panes.training.hand_tab import HandTab
from tessera.ui.panes.training.viewer import TrainingViewer
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.layouts import column, sub_views


class Laboratory(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.viewer = TrainingViewer(workspace)
        self.by_hand = HandTab(workspace.theme)
        pages = {
            tr("Replay"): self.viewer,
            tr("By hand"): self.by_hand,
        }
        self.tabs, stack = sub_views(tr("Laboratory"), pages)
        self.setLayout(column(self.tabs, (stack, 1), spacing=4))

    def show_history(self, history: History) -> None:
        self.viewer.show_history(history)
        self.by_hand.show_history(history)
