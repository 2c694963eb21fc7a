"""The current document's plan, as a form."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox, QWidget

from tessera.language import tr
from tessera.quoting.plan import Scope, passes_and_turns, remember_as_default
from tessera.storage.settings import MOST_FOLLOW_UP_TOKENS, MOST_REPEATS, MOST_TOKENS, Repeat, ReplyKind
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.fields import Choice, number_field, text_area
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import boxed, row


class PlanForm(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._filling = False
        self._create_fields()
        self._arrange()
        self._show_plan()
        self._show_quote()
        for signal in (
            self.scope.changed,
            self.skip_notes.toggled,
            self.instructions.textChanged,
            self.reply.changed,
            self.repeat.changed,
            self.times.valueChanged,
            self.follow_up.valueChanged,
            self.cached.toggled,
            self.batch.toggled,
            self.budget.valueChanged,
        ):
            signal.connect(self._change_plan)
        self.reply_tokens.valueChanged.connect(self._take_typed_reply)
        workspace.document_changed.connect(self._show_plan)
        workspace.quote.changed.connect(self._show_quote)

    def _create_fields(self) -> None:
        scopes = {Scope.TICKED: tr("The draft (its ticked sections)"), Scope.SELECTION: tr("The selection")}
        self.scope = Choice(tr("What to send"), scopes)
        self.skip_notes = QCheckBox(tr("Leave out front matter and comments"))
        self.instructions = text_area(tr("Instructions"), tr("What you will ask for (optional)"), lines=2)
        replies = {
            ReplyKind.NONE: tr("None"),
            ReplyKind.SUMMARY: tr("Summarise"),
            ReplyKind.NOTES: tr("Give notes"),
            ReplyKind.REWRITE: tr("Rewrite it all"),
            ReplyKind.CUSTOM: tr("This long"),
        }
        self.reply = Choice(tr("Expected reply"), replies)
        self.reply_tokens = _token_field(tr("Reply length"), MOST_TOKENS, step=100)
        repeats = {Repeat.PASSES: tr("Separate passes"), Repeat.TURNS: tr("Conversation turns")}
        self.repeat = Choice(tr("Repeat as"), repeats, self._workspace.services.settings.job_repeat)
        self.times = number_field(tr("How many"), 1, MOST_REPEATS, 1)
        self.follow_up = _token_field(tr("Each later message"), MOST_FOLLOW_UP_TOKENS, step=100)
        self.cached = QCheckBox(tr("Cached input"))
        self.cached.setToolTip(
            tr("Text sent again soon afterwards costs less, where the model has such a rate")
        )
        self.batch = QCheckBox(tr("Batch"))
        self.batch.setToolTip(tr("A lower rate for replies that can wait, where the model has one"))
        self.budget = _token_field(tr("Your own limit"), MOST_TOKENS, step=1000)
        self.budget.setSpecialValueText(tr("The model’s context window"))

    def _arrange(self) -> None:
        self._follow_up_row = boxed(row(label(tr("Each later message")), (self.follow_up, 1)))
        rows = [
            (tr("Send"), self.scope),
            ("", self.skip_notes),
            (tr("Ask"), self.instructions),
            (tr("Reply"), boxed(row((self.reply, 1), (self.reply_tokens, 1)))),
            (tr("Repeat"), boxed(row((self.repeat, 1), (self.times, 1)))),
            ("", self._follow_up_row),
            (tr("Rates"), boxed(row(self.cached, self.batch, None))),
            (tr("Limit"), self.budget),
        ]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(1, 1)
        for number, (title, content) in enumerate(rows):
            if title:
                grid.addWidget(label(title, "muted"), number, 0)
            grid.addWidget(content, number, 1)
        self.skip_notes.hide()

    def _show_plan(self) -> None:
        plan = self._workspace.document.plan
        self._filling = True
        self.scope.choose(plan.scope)
        self.skip_notes.setChecked(plan.skip_notes)
        self.instructions.setPlainText(plan.instructions)
        self.reply.choose(plan.reply)
        self.reply_tokens.setValue(plan.reply_tokens)
        if plan.passes != plan.turns:
            self.repeat.choose(Repeat.TURNS if plan.turns > 1 else Repeat.PASSES)
        self.times.setValue(max(plan.passes, plan.turns))
        self.follow_up.setValue(plan.follow_up)
        self.cached.setChecked(plan.cached)
        self.batch.setChecked(plan.batch)
        self.budget.setValue(plan.budget)
        self._filling = False
        self._follow_up_row.setVisible(self.repeat.value is Repeat.TURNS)

    def _show_quote(self) -> None:
        job = self._workspace.quote.job
        if job is None:
            return
        self.skip_notes.setVisible(bool(job.structure.notes))
        if self.reply.value is not ReplyKind.CUSTOM:
            with QSignalBlocker(self.reply_tokens):
                self.reply_tokens.setValue(job.quote.reply_tokens)

    def _take_typed_reply(self) -> None:
        if not self._filling:
            self.reply.choose(ReplyKind.CUSTOM)
            self._change_plan()

    def _change_plan(self) -> None:
        if self._filling:
            return
        document = self._workspace.document
        passes, turns = passes_and_turns(self.repeat.value, self.times.value())
        plan = replace(
            document.plan,
            scope=self.scope.value,
            skip_notes=self.skip_notes.isChecked(),
            instructions=self.instructions.document().toRawText().replace("\u2029", "\n"),
            reply=self.reply.value,
            reply_tokens=self.reply_tokens.value(),
            passes=passes,
            turns=turns,
            follow_up=self.follow_up.value(),
            cached=self.cached.isChecked(),
            batch=self.batch.isChecked(),
            budget=self.budget.value(),
        )
        self._follow_up_row.setVisible(self.repeat.value is Repeat.TURNS)
        remember_as_default(plan, self.repeat.value, self._workspace.services.settings)
        document.set_plan(plan)


def _token_field(name: str, most: int, *, step: int) -> QSpinBox:
    field = number_field(name, 0, most)
    field.setSuffix(f" {tr('tokens')}")
    field.setSingleStep(step)
    return field
