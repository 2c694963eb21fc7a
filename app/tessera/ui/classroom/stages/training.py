"""The stage with a toy's training run: the stepper, alone or with its chart."""

from tessera.lessons.lesson import Step, WidgetKind
from tessera.lessons.prepared import Prepared
from tessera.ui.classroom.stages.sandbox import SandboxStage
from tessera.ui.panes.training.stepper import Stepper, StepperPart
from tessera.ui.state.workspace import Workspace


class TrainingStage(SandboxStage):
    def __init__(self, outer: Workspace, prepared: Prepared, step: Step) -> None:
        super().__init__(outer, prepared, step)
        if step.widget.kind is WidgetKind.CHART:
            self._add_chart_with_stepper()
        else:
            self._add_stepper_alone()
        self.stepper.secret = step.check.is_prediction
        self.stepper.word.setText(step.widget.text)
        self.tabs.currentChanged.connect(self._show_chosen_run)
        self._show_chosen_run()

    def reveal(self) -> None:
        self.stepper.secret = False
        self.stepper.refresh()

    def advance(self, direction: int) -> bool:
        if self.step.check.is_prediction:
            return False  # stepping on would give away the next question
        return self.stepper.advance(direction)

    def _add_chart_with_stepper(self) -> None:
        from tessera.ui.panes.training.viewer import TrainingViewer  # its charts are slow to import

        viewer = TrainingViewer(self.workspace, (), tools=False)
        self.stepper: Stepper = viewer.stepper
        self._show_history = viewer.show_history
        self.body.addWidget(viewer, stretch=1)

    def _add_stepper_alone(self) -> None:
        parts = (StepperPart.LEARNED, StepperPart.TRIAL) if self.step.widget.text else (StepperPart.PAIRS,)
        self.stepper = Stepper(self.workspace.theme, parts)
        self._show_history = self.stepper.show_history
        self.body.addWidget(self.stepper, stretch=1)

    def _show_chosen_run(self) -> None:
        self._show_history(self.prepared.histories[self.chosen_tokenizer])
        self.stepper.slider.setValue(self.step.widget.at)
