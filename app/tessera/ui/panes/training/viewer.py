"""The chart and the stepper, tied together."""

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from tessera.language import tr
from tessera.training.history import History
from tessera.ui.panes.training.chart import MergeChart
from tessera.ui.panes.training.export_buttons import ExportButtons
from tessera.ui.panes.training.stepper import EVERY_PART, Stepper, StepperPart
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.presenter import presenter_keys

_ROOMY_SIZE = QSize(1120, 760)
_USUAL_FONT_POINTS = 10
_WINDOW_FRAME = QSize(20, 40)


def roomy_size(widget: QWidget) -> QSize:
    """A size for a window that holds a viewer. It grows with the font, as far as the screen allows."""
    scale = max(1, widget.font().pointSizeF() / _USUAL_FONT_POINTS)
    room = widget.screen().availableSize() - _WINDOW_FRAME
    return (_ROOMY_SIZE * scale).boundedTo(room)


class TrainingViewer(QWidget):
    token_chosen = Signal(int)

    def __init__(
        self, workspace: Workspace, parts: tuple[StepperPart, ...] = EVERY_PART, *, tools: bool = True
    ) -> None:
        super().__init__()
        self.chart = MergeChart(workspace, tools=tools)
        self.stepper = Stepper(workspace.theme, parts)
        self._merges_charted: int | None = None
        # An empty chart has axes that mean nothing, so this stands in for it.
        self._curtain = label(
            tr("Vote first! The chart grows as each merge is revealed."), "large", wrap=True
        )
        self._curtain.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._chart_or_curtain = QStackedWidget()
        self._chart_or_curtain.addWidget(self.chart)
        self._chart_or_curtain.addWidget(self._curtain)
        self.setLayout(column((self._chart_or_curtain, 2), (self.stepper, 3), spacing=4))
        if tools:
            presenter_keys(self, workspace.theme, self.stepper.advance)
        self.chart.step_clicked.connect(self._go_to)
        self.stepper.moved.connect(self._mark)
        self.stepper.refreshed.connect(self._chart_what_is_told)
        self.stepper.learned_table.row_chosen.connect(self._choose_merge)

    def show_history(self, history: History) -> None:
        self.chart.show_history(history)
        self._merges_charted = None
        self.stepper.show_history(history)
        self.stepper.show()
        self._mark(0)

    def _mark(self, position: int) -> None:
        if history := self.stepper.history:
            self.chart.mark(history.step_number(position))

    def _chart_what_is_told(self) -> None:
        """In a vote the chart is given no later merge, so that it cannot name one."""
        history = self.stepper.history
        told = self.stepper.merges_told
        self._chart_or_curtain.setCurrentWidget(self._curtain if told == 0 else self.chart)
        if history and told != self._merges_charted:
            self._merges_charted = told
            self.chart.show_history(replace(history, steps=history.steps[:told]))
            self._mark(self.stepper.slider.value())

    def _go_to(self, step_number: int) -> None:
        if history := self.stepper.history:
            self.stepper.slider.setValue(history.position_after(step_number))
            self._choose_merge(step_number - 1)

    def _choose_merge(self, rank: int) -> None:
        history = self.stepper.history
        if history and history.steps:
            self.chart.mark(rank + 1)
            self.token_chosen.emit(history.id_of_step(rank))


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
