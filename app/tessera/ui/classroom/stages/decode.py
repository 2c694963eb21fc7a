"""The stage with a text's IDs, to reorder and decode."""

from tessera.lessons.lesson import Step
from tessera.lessons.prepared import Prepared
from tessera.ui.classroom.stages.sandbox import SandboxStage
from tessera.ui.panes.tokens.decode import DecodePane
from tessera.ui.state.workspace import Workspace


class DecodeStage(SandboxStage):
    def __init__(self, outer: Workspace, prepared: Prepared, step: Step) -> None:
        super().__init__(outer, prepared, step)
        self.pane = DecodePane(self.workspace)
        self.pane.tokenizer_row.hide()  # the stage's tabs choose
        self.body.addWidget(self.pane, stretch=1)
        self._show_ids_of(step.widget.text)

    def text(self) -> str:
        return self.pane.result.toPlainText()

    def show_solution(self, text: str) -> None:
        self._show_ids_of(text)

    def _show_ids_of(self, text: str) -> None:
        ids = self.prepared.tokenizer_of(self.step).encode(text).tolist()
        self.pane.field.setPlainText(" ".join(map(str, ids)))
