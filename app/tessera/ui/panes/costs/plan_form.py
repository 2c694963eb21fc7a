"""The current document's plan, as a form."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from tessera.language import tr
from tessera.quoting import wording
from tessera.quoting.plan import Plan
from tessera.storage.settings import MOST_TOKENS
from tessera.ui.panes.costs.attachment_list import AttachmentList
from tessera.ui.panes.costs.plan_fields import PlanFields, token_field
from tessera.ui.panes.costs.repeat_fields import RepeatFields
from tessera.ui.panes.costs.reply_fields import ReplyFields
from tessera.ui.panes.costs.sending_fields import SendingFields
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import Disclosure
from tessera.ui.widgets.fields import Choice, GrowingText
from tessera.ui.widgets.labels import label, plain_tooltip
from tessera.ui.widgets.layouts import boxed, row

# It brings a row's title level with the text of its first field.
_ABOVE_TITLE = 5


class PlanForm(QWidget):
    """The rows that few jobs need are folded away, unless this job uses them."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._fields = PlanFields(workspace, self)
        self.sending = SendingFields(self._fields)
        self.attachments = AttachmentList(workspace, self._fields)
        self.reply = ReplyFields(self._fields)
        self.repeats = RepeatFields(self._fields)
        self.more = Disclosure(workspace.theme, tr("Repeats and reasoning"))
        self._grid = QGridLayout(self)
        self._create_fields()
        self._arrange()
        self._tie_fields()
        self._fields.show_plan()
        self._show_job()
        workspace.quote.changed.connect(self._show_job)

    def _create_fields(self) -> None:
        self.instructions = GrowingText(tr("Instructions"), tr("What you will ask for (optional)"))
        self.reasoning = token_field(tr("Hidden reasoning before each reply"), 0, MOST_TOKENS, step=1000)
        self.reasoning.setSpecialValueText(tr("No allowance for hidden reasoning"))
        self.reasoning.setToolTip(
            tr("Some models think before they reply, and charge for that as for the reply")
        )
        self.cached = QCheckBox(tr("Caching"))
        self.batch = QCheckBox(tr("Batch"))
        self.batch.setToolTip(tr("A lower rate for replies that can wait, where the model has one"))
        self.budget = token_field(tr("Your own limit for a request"), 0, MOST_TOKENS, step=1000)
        self.budget.setSpecialValueText(tr("The model’s own"))
        covers = {False: tr("without the reply"), True: tr("with the reply")}
        self.budget_covers = Choice(tr("Whether the limit covers the reply"), covers)
        policy = self.budget_covers.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.budget_covers.setSizePolicy(policy)

    def _arrange(self) -> None:
        grid = self._grid
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(6)
        grid.setColumnStretch(1, 1)
        rates = boxed(row((self.cached, 1), (self.batch, 1)))
        rates.setContentsMargins(0, _ABOVE_TITLE - 2, 0, 0)
        self._add_row(tr("Send"), self.sending)
        self._add_row(tr("With"), self.attachments)
        self._add_row(tr("Ask"), self.instructions)
        self._add_row(tr("Reply"), self.reply)
        self._add_row(tr("Limit"), boxed(row((self.budget, 4), (self.budget_covers, 5))))
        self._add_row(tr("Rates"), rates)
        grid.addWidget(self.more, grid.rowCount(), 1, Qt.AlignmentFlag.AlignLeft)
        self.more.fold(*self._add_row(tr("Again"), self.repeats), *self._add_row(tr("Think"), self.reasoning))

    def _add_row(self, text: str, content: QWidget) -> tuple[QWidget, QWidget]:
        title = label(text, "muted")
        title.setContentsMargins(0, _ABOVE_TITLE, 0, 0)
        number = self._grid.rowCount()
        self._grid.addWidget(title, number, 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(content, number, 1)
        return title, content

    def _tie_fields(self) -> None:
        fields = self._fields
        fields.tie_text("instructions", self.instructions)
        fields.tie_number("reasoning_tokens", self.reasoning)
        fields.tie_box("cached", self.cached)
        fields.tie_box("batch", self.batch)
        fields.tie_number("budget", self.budget)
        fields.tie_choice("budget_covers_reply", self.budget_covers)
        fields.showing.connect(self._show_plan)

    def _show_plan(self, plan: Plan) -> None:
        self.budget_covers.setVisible(bool(plan.budget))
        if plan.passes > 1 or plan.turns > 1 or plan.reasoning_tokens:
            self.more.setChecked(True)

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
