"""The stage with the chart of what one passage takes in many languages."""

from tessera.lessons.lesson import Step
from tessera.lessons.prepared import Prepared
from tessera.ui.classroom.stages.sandbox import SandboxStage
from tessera.ui.panes.compare.languages import LanguagesView
from tessera.ui.state.workspace import Workspace


class LanguagesStage(SandboxStage):
    def __init__(self, outer: Workspace, prepared: Prepared, step: Step) -> None:
        super().__init__(outer, prepared, step)
        self.pane = LanguagesView(self.workspace)
        self.pane.tokenizer.hide()  # the stage's tabs choose
        self.body.addWidget(self.pane, stretch=1)
