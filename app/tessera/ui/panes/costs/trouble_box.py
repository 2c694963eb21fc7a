"""What does not fit or is otherwise amiss in a job, and what can be done about it."""

from PySide6.QtWidgets import QFrame

from tessera.language import tr
from tessera.quoting import wording
from tessera.quoting.quoter import QuotedJob
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.labels import label, set_look
from tessera.ui.widgets.layouts import boxed, column, row


class TroubleBox(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.message = label(wrap=True)
        self.jump = button(tr("Show where"), self._jump_to_overflow)
        self.split = button(tr("Split to fit"), self._split_to_fit)
        self.fitting = button(tr("Models that fit"), workspace.fitting_models_requested.emit)
        self._remedies = boxed(row((self.jump, 1), (self.split, 1), (self.fitting, 1)))
        self.setLayout(column(self.message, self._remedies, margin=9))
        self.hide()

    def show_problem(self, problem: str) -> None:
        self._say([problem], is_grave=True)
        self._remedies.hide()

    def show_job(self, job: QuotedJob) -> None:
        quote = job.quote
        is_over = bool(quote.fit.over)
        sentences = job.warnings
        if job.overflow is not None:
            sentences = [tr("A red line in the text marks where the room runs out."), *sentences]
        elif is_over:
            sentences = [wording.verdict(quote), *sentences]
        self._say(sentences, is_grave=is_over)
        can_be_split = job.can_be_split
        self._remedies.setVisible((is_over and bool(quote.draft_tokens)) or can_be_split)
        self.jump.setEnabled(bool(job.past_limit))
        self.split.setEnabled(can_be_split)

    def _say(self, sentences: list[str], *, is_grave: bool) -> None:
        self.message.setText(" ".join(sentences))
        set_look(self, "bad" if is_grave else "warning")
        self.setVisible(bool(sentences))

    def _split_to_fit(self) -> None:
        document = self._workspace.document
        document.set_plan(document.plan.split_to_fit())

    def _jump_to_overflow(self) -> None:
        document = self._workspace.document
        job = self._workspace.quote.job
        if job and job.past_limit:
            start, _ = job.past_limit[0]
            document.move_cursor(document.places.position(start))
