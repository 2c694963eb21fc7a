"""What the writer wants done with the draft."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from tessera.language import tr
from tessera.pricing.estimates import Job
from tessera.storage.settings import Settings
from tessera.ui.widgets.basics import boxed, choice, choose, label, number_field, row, text_area

_REPLIES = {"none": 0, "summary": 600, "notes": 2000}


class JobForm(QWidget):
    changed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.scope = choice(
            tr("What to send"),
            [(tr("The draft (its ticked sections)"), "draft"), (tr("The selection"), "selection")],
        )
        self.skip_notes = QCheckBox(tr("Leave out front matter and comments"))
        self.instructions = text_area(tr("Instructions"), tr("What you will ask for (optional)"), lines=2)
        replies = [
            (tr("None"), "none"),
            (tr("Summarise"), "summary"),
            (tr("Give notes"), "notes"),
            (tr("Rewrite it all"), "rewrite"),
            (tr("This long"), "custom"),
        ]
        self.reply = choice(tr("Expected reply"), replies)
        self.reply_tokens = number_field(tr("Reply length"), 0, 99_999_999)
        self.repeat = choice(
            tr("Repeat as"),
            [(tr("Separate passes"), "passes"), (tr("Conversation turns"), "turns")],
        )
        self.times = number_field(tr("How many"), 1, 1000, 1)
        self.follow_up = number_field(tr("Each later message"), 0, 999_999, 50)
        self.cached, self.batch = QCheckBox(tr("Cached input")), QCheckBox(tr("Batch"))
        self.cached.setToolTip(
            tr("Text sent again soon afterwards costs less, where the model has such a rate")
        )
        self.batch.setToolTip(tr("A lower rate for replies that can wait, where the model has one"))
        self.budget = number_field(tr("Your own limit"), 0, 99_999_999)
        self.budget.setSpecialValueText(tr("The model’s context window"))
        for field in (self.reply_tokens, self.follow_up, self.budget):
            field.setSuffix(tr(" tokens"))
            field.setSingleStep(1000 if field is self.budget else 100)
        self._follow_up_row = boxed(row(label(tr("Each later message")), (self.follow_up, 1)))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(1, 1)
        for number, (title, content) in enumerate(
            [
                (tr("Send"), self.scope),
                ("", self.skip_notes),
                (tr("Ask"), self.instructions),
                (tr("Reply"), boxed(row((self.reply, 1), (self.reply_tokens, 1)))),
                (tr("Repeat"), boxed(row((self.repeat, 1), (self.times, 1)))),
                ("", self._follow_up_row),
                (tr("Rates"), boxed(row(self.cached, self.batch, None))),
                (tr("Limit"), self.budget),
            ]
        ):
            if title:
                grid.addWidget(label(title, "muted"), number, 0)
            grid.addWidget(content, number, 1)
        self._choices = {"reply": self.reply, "repeat": self.repeat}
        self._numbers = {
            "reply_tokens": self.reply_tokens,
            "times": self.times,
            "follow_up": self.follow_up,
            "budget": self.budget,
        }
        self._switches = {"cached": self.cached, "batch": self.batch, "skip_notes": self.skip_notes}
        self._restore()
        self.skip_notes.hide()
        for signal in (
            self.instructions.textChanged,
            *(box.currentIndexChanged for box in (self.scope, *self._choices.values())),
            *(field.valueChanged for field in self._numbers.values()),
            *(switch.toggled for switch in self._switches.values()),
        ):
            signal.connect(self._change)
        self.reply_tokens.valueChanged.connect(lambda _: choose(self.reply, "custom"))

    def job(self, draft: int, instructions: int) -> Job:
        reply = (_REPLIES | {"rewrite": draft}).get(self.reply.currentData(), self.reply_tokens.value())
        passes, turns = (
            (self.times.value(), 1) if self.repeat.currentData() == "passes" else (1, self.times.value())
        )
        return Job(
            draft,
            instructions,
            reply,
            passes,
            turns,
            self.follow_up.value(),
            self.cached.isChecked(),
            self.batch.isChecked(),
            self.budget.value(),
        )

    def show_reply(self, tokens: int) -> None:
        if self.reply.currentData() != "custom":
            self.reply_tokens.blockSignals(True)
            self.reply_tokens.setValue(tokens)
            self.reply_tokens.blockSignals(False)

    def _restore(self) -> None:
        def get(key: str) -> Any:
            return getattr(self._settings, key)

        for name, box in self._choices.items():
            choose(box, get(f"job_{name}"))
        for name, field in self._numbers.items():
            field.setValue(get(f"job_{name}"))
        for name, switch in self._switches.items():
            switch.setChecked(get(f"job_{name}"))
        self.instructions.setPlainText(get("job_instructions"))
        self._follow_up_row.setVisible(self.repeat.currentData() == "turns")

    def _change(self) -> None:
        values = {name: box.currentData() for name, box in self._choices.items()}
        values |= {name: field.value() for name, field in self._numbers.items()}
        values |= {name: switch.isChecked() for name, switch in self._switches.items()}
        for name, value in (values | {"instructions": self.instructions.toPlainText()}).items():
            setattr(self._settings, f"job_{name}", value)
        self._follow_up_row.setVisible(self.repeat.currentData() == "turns")
        self.changed.emit()
