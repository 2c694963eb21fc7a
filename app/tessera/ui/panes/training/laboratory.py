"""The ways of looking into a finished run, a tab each."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.training.history import History
from tessera.training.options import Algorithm
from tessera.ui.panes.training.hand_tab import HandTab
from tessera.ui.panes.training.step_page import StepPage
from tessera.ui.panes.training.textbook_view import TextbookView
from tessera.ui.panes.training.viewer import TrainingViewer
from tessera.ui.panes.training.working_view import WorkingView
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.layouts import column, sub_views


class Laboratory(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.viewer = TrainingViewer(workspace)
        self.by_hand = HandTab(workspace.theme)
        stepper = self.viewer.stepper
        self.working = StepPage(stepper, partial(WorkingView, workspace.theme, stepper.slider))
        self.code = StepPage(stepper, partial(TextbookView, workspace, stepper.slider))
        pages = {
            tr("Replay"): self.viewer,
            tr("By hand"): self.by_hand,
            tr("The working"): self.working,
            tr("The code"): self.code,
        }
        self.tabs, stack = sub_views(tr("Laboratory"), pages)
        self._code_tab = stack.indexOf(self.code)
        self.setLayout(column(self.tabs, (stack, 1), spacing=4))

    def show_history(self, history: History) -> None:
        self.viewer.show_history(history)
        self.by_hand.show_history(history)
        self.tabs.setTabVisible(self._code_tab, history.options.algorithm is Algorithm.BPE)
        self.working.show_history(history)
        self.code.show_history(history)
