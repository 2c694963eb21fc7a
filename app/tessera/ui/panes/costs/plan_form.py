"""The current document's plan, as a form."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from tessera.language import tr
from tessera.quoting import wording
from tessera.quoting.plan import Plan
from tessera.storage.jobs import passes_and_turns
from tessera.storage.settings import MOST_FOLLOW_UP_TOKENS, MOST_REPEATS, MOST_TOKENS, Repeat
from tessera.ui.panes.costs.attachment_list import AttachmentList
from tessera.ui.panes.costs.plan_fields import PlanFields, token_field
from tessera.ui.panes.costs.reply_fields import ReplyFields
from tessera.ui.panes.costs.sending_fields import SendingFields
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.fields import Choice, number_field, text_area
from tessera.ui.widgets.labels import label, plain_tooltip
from tessera.ui.widgets.layouts import boxed, column, row

# It brings a row's title level with the text of its first field.
_ABOVE_TITLE = 5


class PlanForm(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._fields = PlanFields(workspace, self)
        self.sending = SendingFields(self._fields)
        self.attachments = AttachmentList(workspace, self._fields)
        self.reply = ReplyFields(self._fields)
        self._create_fields()
        self._arrange()
        self._tie_fields()
        self._fields.show_plan()
        self._show_job()
        workspace.quote.changed.connect(self._show_job)

    def _create_fields(self) -> None:
        self.instructions = text_area(tr("Instructions"), tr("What you will ask for (optional)"), lines=2)
        self.reasoning = token_field(tr("Hidden reasoning before each reply"), 0, MOST_TOKENS, step=1000)
        self.reasoning.setSpecialValueText(tr("No allowance for hidden reasoning"))
        self.reasoning.setToolTip(
            tr("Some models think before they reply, and charge for that as for the reply")
        )
        repeats = {Repeat.PASSES: tr("Separate passes"), Repeat.TURNS: tr("Conversation turns")}
        self.repeat = Choice(tr("Repeat as"), repeats)
        self.times = number_field(tr("How many"), 1, MOST_REPEATS, 1)
        self.follow_up = token_field(tr("Each later message"), 0, MOST_FOLLOW_UP_TOKENS, step=100)
        self.cached = QCheckBox(tr("Caching"))
        self.batch = QCheckBox(tr("Batch"))
        self.batch.setToolTip(tr("A lower rate for replies that can wait, where the model has one"))
        self.budget = token_field(tr("Your own limit for a request"), 0, MOST_TOKENS, step=1000)
        self.budget.setSpecialValueText(tr("The model’s own"))
        covers = {False: tr("without the reply"), True: tr("with the reply")}
        self.budget_covers = Choice(tr("Whether the limit covers the reply"), covers)

    def _arrange(self) -> None:
        self._follow_up_row = boxed(row(label(tr("Each later message")), (self.follow_up, 1)))
        rates = boxed(row(self.cached, self.batch, None))
        rates.setContentsMargins(0, _ABOVE_TITLE - 2, 0, 0)
        rows = {
            tr("Send"): self.sending,
            tr("With"): self.attachments,
            tr("Ask"): self.instructions,
            tr("Reply"): boxed(column(self.reply, self.reasoning, spacing=5)),
            tr("Repeat"): boxed(
                column(row((self.repeat, 4), (self.times, 5)), self._follow_up_row, spacing=5)
            ),
            tr("Rates"): rates,
            tr("Limit"): boxed(row((self.budget, 4), (self.budget_covers, 5))),
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(1, 1)
        for number, (text, content) in enumerate(rows.items()):
            title = label(text, "muted")
            title.setContentsMargins(0, _ABOVE_TITLE, 0, 0)
            grid.addWidget(title, number, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(content, number, 1)

    def _tie_fields(self) -> None:
        fields = self._fields
        fields.tie_text("instructions", self.instructions)
        fields.tie_number("reasoning_tokens", self.reasoning)
        fields.tie_number("follow_up", self.follow_up)
        fields.tie_box("cached", self.cached)
        fields.tie_box("batch", self.batch)
        fields.tie_number("budget", self.budget)
        fields.tie_choice("budget_covers_reply", self.budget_covers)
        fields.showing.connect(self._show_plan)
        self.repeat.changed.connect(self._change_repeats)
        self.times.valueChanged.connect(self._change_repeats)

    def _change_repeats(self) -> None:
        self._follow_up_row.setVisible(self.repeat.value is Repeat.TURNS)
        passes, turns = passes_and_turns(self.repeat.value, self.times.value())
        self._fields.change(passes=passes, turns=turns)

    def _show_plan(self, plan: Plan) -> None:
        times = max(plan.passes, plan.turns)
        if times > 1:  # a job that runs once is of both kinds
            self.repeat.choose(Repeat.TURNS if plan.turns > 1 else Repeat.PASSES)
        if times != self.times.value():
            self.times.setValue(times)
        self._follow_up_row.setVisible(self.repeat.value is Repeat.TURNS)
        self.budget_covers.setEnabled(bool(plan.budget))

    def _show_job(self) -> None:
        job = self._workspace.quote.job
        if job is None:
            return
        self.sending.show_job(job)
        self.attachments.show_job(job)
        self.cached.setText(wording.caching_label(job.savings.caching))
        self.batch.setText(wording.batch_label(job.savings.batch))
        about = tr("A start that is sent again soon afterwards costs less.")
        self.cached.setToolTip(plain_tooltip(f"{about} {wording.why_nothing_is_cached(job.quote)}".strip()))
