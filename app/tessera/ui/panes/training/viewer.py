"""The chart and the stepper, tied together."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tessera.training.history import History
from tessera.ui.panes.training.chart import MergeChart
from tessera.ui.panes.training.stepper import EVERY_PART, Stepper, StepperPart
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.layouts import column


class TrainingViewer(QWidget):
    token_chosen = Signal(int)

    def __init__(
        self, workspace: Workspace, parts: tuple[StepperPart, ...] = EVERY_PART, *, tools: bool = True
    ) -> None:
        super().__init__()
        self.chart = MergeChart(workspace, tools=tools)
        self.stepper = Stepper(workspace.theme, parts)
        self.setLayout(column((self.chart, 2), (self.stepper, 3), spacing=4))
        self.chart.step_clicked.connect(self._go_to)
        self.stepper.moved.connect(self._mark)
        self.stepper.learned_table.row_chosen.connect(self._choose_merge)

    def show_history(self, history: History) -> None:
        self.chart.show_history(history)
        self.stepper.show_history(history)
        self.stepper.show()
        self._mark(0)

    def advance(self, direction: int) -> bool:
        return self.stepper.advance(direction)

    def _mark(self, position: int) -> None:
        if history := self.stepper.history:
            self.chart.mark(history.step_number(position))

    def _go_to(self, step_number: int) -> None:
        if history := self.stepper.history:
            self.stepper.slider.setValue(history.position_after(step_number))
            self._choose_merge(step_number - 1)

    def _choose_merge(self, rank: int) -> None:
        history = self.stepper.history
        if history and history.steps:
            self.chart.mark(rank + 1)
            self.token_chosen.emit(history.id_of_step(rank))
