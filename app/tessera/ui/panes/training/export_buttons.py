"""Save a trained tokenizer for other programs."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.training.export import TrainedFormat, exported, tiktoken_pattern
from tessera.training.history import History
from tessera.ui.panes.common.exporting import export
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.labels import label, plain_tooltip, show_text
from tessera.ui.widgets.layouts import column, row


class ExportButtons(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._history: History | None = None
        # How to load the .tiktoken file, or why there can be none.
        self._tiktoken_note = ""
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.tiktoken = button(tr("Export .tiktoken…"), partial(self._export, TrainedFormat.TIKTOKEN))
        standard = button(tr("Export tokenizer.json…"), partial(self._export, TrainedFormat.JSON))
        self.setLayout(column(row(standard, self.tiktoken, None), self.message))
        self.message.hide()

    def offer(self, history: History) -> None:
        self._history = history
        self.message.hide()
        try:
            pattern = tiktoken_pattern(history)
        except TesseraError as error:
            self._tiktoken_note = str(error)
            self.tiktoken.setEnabled(False)
        else:
            self._tiktoken_note = tr("Load it with this pattern: {pattern}").format(pattern=pattern)
            self.tiktoken.setEnabled(True)
        self.tiktoken.setToolTip(plain_tooltip(self._tiktoken_note))

    def _export(self, file_format: TrainedFormat) -> None:
        if self._history:
            make = partial(exported, self._history, file_format)
            export(self, self._workspace, file_format.file_name, make, tell=partial(self._tell, file_format))

    def _tell(self, file_format: TrainedFormat, text: str, saved: bool) -> None:
        if saved and file_format is TrainedFormat.TIKTOKEN:
            text = f"{text} {self._tiktoken_note}"
        show_text(self.message, text, "good" if saved else "bad")
