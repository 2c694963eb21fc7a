"""The chart and the stepper, tied together."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.training.export import tiktoken_file, tiktoken_pattern, tokenizer_json
from tessera.training.history import History
from tessera.ui.panes.common.exporting import export
from tessera.ui.panes.common.pane import presenter_keys
from tessera.ui.panes.training.chart import MergeChart
from tessera.ui.panes.training.stepper import Stepper
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import button, column, label, plain_tooltip, row, show_text


def roomy_size(widget: QWidget) -> QSize:
    return (QSize(1120, 760) * max(1, widget.font().pointSizeF() / 10)).boundedTo(
        widget.screen().availableSize() - QSize(20, 40)
    )


class TrainingViewer(QWidget):
    token_chosen = Signal(int)

    def __init__(
        self,
        workspace: Workspace,
        parts: tuple[str, ...] = ("pairs", "learned", "trial"),
        *,
        tools: bool = True,
    ) -> None:
        super().__init__()
        self.chart = MergeChart(workspace, tools=tools)
        self.stepper = Stepper(workspace.theme, parts)
        self.setLayout(column((self.chart, 2), (self.stepper, 3), spacing=4))
        if tools:
            presenter_keys(self, workspace.theme, self.stepper.advance)
        self.chart.step_clicked.connect(self._go_to)
        self.stepper.moved.connect(self._mark)
        self.stepper.learned_table.row_chosen.connect(self._choose_row)

    def show_history(self, history: History) -> None:
        self.chart.show_history(history)
        self.stepper.show_history(history)
        self.stepper.show()
        self._mark(0)

    def _mark(self, position: int) -> None:
        history = self.stepper.history
        self.chart.mark(position + bool(history and history.rounds))

    def _go_to(self, step: int) -> None:
        history = self.stepper.history
        if history:
            self.stepper.slider.setValue(step - bool(history.rounds))
            self._choose_row(step - 1)

    def _choose_row(self, step: int) -> None:
        if (history := self.stepper.history) and history.steps:
            self.chart.mark(step + 1)
            self.token_chosen.emit(history.id_of_step(step))


class ExportButtons(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._history: History | None = None
        self._note = ""
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.tiktoken = button(tr("Export .tiktoken…"), partial(self._export, "tokenizer.tiktoken"))
        standard = button(tr("Export tokenizer.json…"), partial(self._export, "tokenizer.json"))
        self.setLayout(column(row(standard, self.tiktoken, None), self.message))
        self.message.hide()

    def offer(self, history: History) -> None:
        self._history = history
        self.message.hide()
        try:
            self._note = tr("Load it with this pattern: {0}").format(tiktoken_pattern(history))
            self.tiktoken.setEnabled(True)
        except TesseraError as error:
            self._note = str(error)
            self.tiktoken.setEnabled(False)
        self.tiktoken.setToolTip(plain_tooltip(self._note))

    def _export(self, file_name: str) -> None:
        ranks = file_name.endswith(".tiktoken")

        def tell(text: str, saved: bool) -> None:
            show_text(
                self.message, f"{text} {self._note}" if ranks and saved else text, "good" if saved else "bad"
            )

        if self._history:
            export(
                self,
                self._workspace,
                file_name,
                partial(tiktoken_file if ranks else tokenizer_json, self._history),
                tell=tell,
            )


class ReplayDialog(QDialog):
    """A tokenizer from the library, with its history."""

    def __init__(self, workspace: Workspace, name: str, history: History, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("How {0} was trained").format(name))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.viewer, exports = TrainingViewer(workspace), ExportButtons(workspace)
        self.setLayout(
            column((self.viewer, 1), row((exports, 1), button(tr("Close"), self.accept)), margin=12)
        )
        self.resize(roomy_size(self))
        self.viewer.show_history(history)
        exports.offer(history)

        def reveal(token_id: int) -> None:
            if workspace.tokenizer_name != name:
                workspace.choose_tokenizer(name)
            workspace.token_requested.emit(token_id)

        self.viewer.token_chosen.connect(reveal)
