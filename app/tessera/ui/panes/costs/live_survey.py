"""Prices the current job on other models, in the background."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tessera.pricing.methods import method_for
from tessera.pricing.prices import Accuracy, Model
from tessera.quoting.quote import Quote
from tessera.quoting.quoter import ModelSurvey
from tessera.quoting.spread import Spread
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace


class Findings(NamedTuple):
    # By the model's name.
    quotes: dict[str, Quote]
    # Only where a stand-in counts for some model.
    spread: Spread | None = None
    # Once they are, a model without a quote is one on which the job cannot be priced.
    are_complete: bool = False


class LiveSurvey(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.findings = Findings({})
        self._workspace = workspace
        self._survey: ModelSurvey | None = None
        workspace.document_changed.connect(lambda: self._publish(Findings({})))

    def price_afresh(self, models: Sequence[Model]) -> None:
        """For when the job or the prices have changed."""
        self._start(models, known={})

    def price_also(self, models: Sequence[Model]) -> None:
        """For when only the list has changed, so that the quotes of a finished survey still hold."""
        quotes = self.findings.quotes
        if any(model.name not in quotes for model in models):
            self._start(models, known=quotes if self.findings.are_complete else {})

    def _start(self, models: Sequence[Model], known: dict[str, Quote]) -> None:
        workspace = self._workspace
        job = workspace.quote.current_job
        if job is None:
            workspace.tasks.cancel(self, "survey")
            self._publish(Findings({}))
            return
        if not (self._survey and self._survey.covers(job)):
            self._survey = ModelSurvey(workspace.services.counters, job, earlier=self._survey)
            known = {}
        # The last figures stay until the new ones come, or the rows would blink and shuffle at each edit.
        last_quotes, last_spread, _ = self.findings
        self._publish(Findings(last_quotes, last_spread))
        survey = self._survey
        missing = [model for model in models if model.name not in known]
        has_stand_in = any(method_for(model).accuracy is Accuracy.STAND_IN for model in models)

        def work(task: Task) -> Findings:
            quotes = dict(known)
            for quote in survey.quotes(job.quote, task.checkpoint, missing):
                quotes[quote.model.name] = quote
                task.report(Findings(last_quotes | quotes, last_spread))
            spread = survey.spread(task.checkpoint) if has_stand_in else last_spread
            return Findings(quotes, spread, are_complete=True)

        workspace.tasks.run(self, "survey", work, self._publish, progress=self._publish)

    def _publish(self, findings: Findings) -> None:
        self.findings = findings
        self.changed.emit()
