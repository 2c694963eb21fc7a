"""Step 3: train, watching the chart grow; then step through what happened."""

from PySide6.QtWidgets import QProgressBar, QWizardPage

from tessera.language import tr
from tessera.training.history import History
from tessera.training.sources import Outcome, train_cancellably
from tessera.training.trainer import TrainingProgress
from tessera.ui.panes.training.corpus_page import CorpusPage
from tessera.ui.panes.training.method_page import MethodPage
from tessera.ui.panes.training.viewer import TrainingViewer
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import Look, button, column, label, named, plain_tooltip, row, show_text


class RunPage(QWizardPage):
    def __init__(self, workspace: Workspace, corpus: CorpusPage, method: MethodPage) -> None:
        super().__init__()
        self._tasks, self._corpus, self._method = workspace.tasks, corpus, method
        self.history: History | None = None
        self.status = label(wrap=True)
        self.progress = named(QProgressBar(textVisible=False), tr("Training progress"))
        self.stop_button = button(tr("Stop training"), self.stop)
        self.again_button = button(tr("Train again"), self.initializePage)
        self.viewer = TrainingViewer(workspace)
        heading = label(tr("3. Watch it learn"), "large")
        self.setLayout(
            column(
                row(heading, (self.status, 1), self.stop_button, self.again_button, spacing=14),
                self.progress,
                (self.viewer, 1),
                spacing=6,
            )
        )
        self.setFinalPage(True)

    def initializePage(self) -> None:
        source, options = self._corpus.source, self._method.options()
        self.history = None
        self.viewer.stepper.hide()
        self.viewer.chart.begin(options.algorithm)
        self.progress.setRange(0, 0)
        self._set_state(tr("Reading the corpus…"), "info", running=True)

        def work(task: Task) -> Outcome:
            points: list[tuple[float, float]] = []

            def report(progress: TrainingProgress) -> None:
                points.extend(progress.points)
                task.report((progress, points, len(points)))

            return train_cancellably(source, options, report, task.checkpoint)

        self._tasks.run(
            self,
            "train",
            work,
            self._done,
            failed=lambda problem: self._set_state(problem, "bad"),
            progress=self._advance,
        )

    def cleanupPage(self) -> None:
        self.stop()

    def isComplete(self) -> bool:
        return self.history is not None

    def stop(self) -> None:
        self._tasks.cancel(self, "train")
        if self.history is None:
            self._set_state(tr("Training was stopped. Nothing was saved."), "warning")

    def _advance(self, state: tuple[TrainingProgress, list[tuple[float, float]], int]) -> None:
        progress, points, count = state
        self.progress.setRange(0, 1000)
        self.progress.setValue(int(progress.fraction * 1000))
        text = tr("Reading the corpus… {0:.0%}") if progress.stage == "reading" else tr("Learning… {0:.0%}")
        self.status.setText(text.format(progress.fraction))
        self.viewer.chart.grow(points[:count])

    def _done(self, outcome: Outcome) -> None:
        self.history = outcome.history
        self.viewer.show_history(outcome.history)
        learned = bool(outcome.history.steps or outcome.history.rounds[1:])
        advice = tr("Press ▷ to replay it, or Finish to type with it.")
        if not learned:
            advice = tr(
                "There is nothing to replay: go back and add text, or change the size or minimum count."
            )
        text = f"{outcome.history.stop_message()} {advice}"
        if outcome.skipped:
            text += " " + tr("Files skipped: {0}. {1}").format(len(outcome.skipped), outcome.skipped[0])
        self.status.setToolTip(plain_tooltip("\n".join(outcome.skipped[:20])))
        self._set_state(text, "warning" if outcome.skipped or not learned else "good")

    def _set_state(self, text: str, look: Look, *, running: bool = False) -> None:
        show_text(self.status, text, look)
        self.progress.setVisible(running)
        self.stop_button.setVisible(running)
        self.again_button.setVisible(not running and self.history is None)
        self.completeChanged.emit()
