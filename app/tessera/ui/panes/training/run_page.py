"""Step 3: train, watching the chart grow; then step through what happened."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QProgressBar, QWizardPage

from tessera.documents.remarks import Remarks
from tessera.language import tr
from tessera.training.history import History
from tessera.training.progress import ChartPoint, TrainingPhase, TrainingProgress
from tessera.training.runs import TrainedRun
from tessera.training.sources import Outcome, Recipe
from tessera.training.trial_texts import TrialTexts, trial_texts
from tessera.training.worker import train_cancellably
from tessera.ui.panes.training.corpus_page import CorpusPage
from tessera.ui.panes.training.laboratory import Laboratory
from tessera.ui.panes.training.method_page import MethodPage
from tessera.ui.panes.training.workbench import Workbench
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.labels import Look, label, named, plain_tooltip, show_text
from tessera.ui.widgets.layouts import column, row

_PROGRESS_STEPS = 1000
_MOST_FILES_LISTED = 20


class _RunSoFar(NamedTuple):
    """The latest progress, with the earlier points too, since a task drops most reports."""

    progress: TrainingProgress
    # The worker goes on adding to this list, so only the first `point_count` belong to this report.
    points: list[ChartPoint]
    point_count: int


class RunPage(QWizardPage):
    def __init__(self, workspace: Workspace, corpus: CorpusPage, method: MethodPage) -> None:
        super().__init__()
        self._tasks = workspace.tasks
        self._corpus = corpus
        self._method = method
        self.bench = Workbench(self)
        # What each run was made from, so that going Back and Next without a change does not train again.
        self._finished: list[tuple[Recipe, TrainedRun, Remarks]] = []
        self.is_training = False
        self.status = label(wrap=True)
        self.progress = named(QProgressBar(textVisible=False), tr("Training progress"))
        self.stop_button = button(tr("Stop training"), self.stop)
        self.again_button = button(tr("Train again"), self.initializePage)
        self.laboratory = Laboratory(workspace, self.bench)
        self.viewer = self.laboratory.viewer
        heading = label(tr("3. Watch it learn"), "large")
        top = row(heading, (self.status, 1), self.stop_button, self.again_button, spacing=14)
        self.setLayout(column(top, self.progress, (self.laboratory, 1), spacing=6))
        self.setFinalPage(True)

    @property
    def history(self) -> History | None:
        return self.bench.run.history if self.bench.run else None

    def initializePage(self) -> None:
        recipe = Recipe(self._corpus.source, self._method.options())
        for earlier, run, remarks in self._finished:
            if earlier == recipe and not recipe.source.paths:  # files may have changed
                self._show(run, remarks)
                return
        self.laboratory.begin(recipe.options.algorithm)
        self.progress.setRange(0, 0)  # busy, until the first report
        self._set_state(tr("Reading the corpus…"), "info", running=True)
        self._tasks.run(
            self,
            "train",
            partial(_train, recipe),
            partial(self._done, recipe),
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

    def _advance(self, run: _RunSoFar) -> None:
        fraction = run.progress.fraction
        self.progress.setRange(0, _PROGRESS_STEPS)
        self.progress.setValue(int(fraction * _PROGRESS_STEPS))
        if run.progress.phase is TrainingPhase.READING:
            message = tr("Reading the corpus… {fraction:.0%}")
        else:
            message = tr("Learning… {fraction:.0%}")
        self.status.setText(message.format(fraction=fraction))
        self.viewer.chart.grow(run.points[: run.point_count])

    def _done(self, recipe: Recipe, result: tuple[Outcome, TrialTexts]) -> None:
        (history, remarks), texts = result
        name = tr("Run {number}").format(number=len(self._finished) + 1)
        run = TrainedRun(name, history, self._corpus.corpus_title, texts)
        self._finished.append((recipe, run, remarks))
        self._show(run, remarks)

    def _show(self, run: TrainedRun, remarks: Remarks) -> None:
        history = run.history
        self.laboratory.show_run(run)
        can_replay = history.last_position > 0
        sentences = [history.stop_message()]
        if can_replay:
            sentences.append(tr("Press ▷ to replay, or Finish."))
        else:
            sentences.append(
                tr("There is nothing to replay: go back and add text, or change the size or minimum count.")
            )
        how_to_change = tr("If letters look wrong, save the file as UTF-8.")
        sentences += remarks.sentences(how_to_change, most_files=1)
        self.status.setToolTip(plain_tooltip("\n".join(remarks.sentences(how_to_change, _MOST_FILES_LISTED))))
        look: Look = "good" if can_replay and not remarks.skipped else "warning"
        self._set_state(" ".join(sentences), look)

    def _set_state(self, text: str, look: Look, *, running: bool = False) -> None:
        self.is_training = running
        show_text(self.status, text, look)
        self.progress.setVisible(running)
        self.stop_button.setVisible(running)
        self.again_button.setVisible(not running and self.history is None)
        self.completeChanged.emit()


def _train(recipe: Recipe, task: Task) -> tuple[Outcome, TrialTexts]:
    points: list[ChartPoint] = []

    def report(progress: TrainingProgress) -> None:
        points.extend(progress.points)
        task.report(_RunSoFar(progress, points, len(points)))

    outcome = train_cancellably(recipe.source, recipe.options, report, task.checkpoint)
    return outcome, trial_texts(recipe.source, task.checkpoint)
