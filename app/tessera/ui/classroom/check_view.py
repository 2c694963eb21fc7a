"""A step's question, the place to answer it, and the verdict."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QLabel, QRadioButton, QWidget

from tessera.language import tr
from tessera.lessons.checking import judge, solution
from tessera.lessons.lesson import Step
from tessera.lessons.papers import rich_text
from tessera.lessons.preparing import Prepared
from tessera.lessons.progress import Progress
from tessera.ui.classroom.stage import Stage
from tessera.ui.widgets.basics import Look, button, column, label, line_field, named, row, set_look


def lesson_label(text: str = "", look: Look = "") -> QLabel:
    made = label(look=look, wrap=True)
    made.setTextFormat(Qt.TextFormat.RichText)
    made.setText(rich_text(text))
    return made


class _Option(QWidget):
    """A radio button whose text can wrap."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.radio = named(QRadioButton(), text)
        self.setLayout(row(self.radio, (label(text, wrap=True), 1), spacing=2))

    def mousePressEvent(self, event: object) -> None:
        self.radio.click()


class CheckView(QFrame):
    answered = Signal()

    def __init__(self, prepared: Prepared, step: Step, stage: Stage, progress: Progress) -> None:
        super().__init__()
        self._prepared, self._step, self._stage, self._progress = (
            prepared,
            step,
            stage,
            progress,
        )
        check, attempt = step.check, progress.attempt(prepared.lesson, step)
        self.options = [_Option(option) for option in check.options]
        self._group = QButtonGroup(self)
        for number, option in enumerate(self.options):
            self._group.addButton(option.radio, number)
        self.field = line_field(tr("Your answer"))
        self.field.returnPressed.connect(self.submit)
        self.submit_button = button(tr("Check"), self.submit, "primary")
        self.solution_button = button(tr("Show solution"), self.give_up)
        self.verdict = lesson_label()
        question = lesson_label(f"**{check.question}**")
        self.setLayout(
            column(
                question,
                *self.options,
                self.field,
                row(self.submit_button, self.solution_button, None),
                self.verdict,
                margin=12,
                spacing=9,
            )
        )
        self.setProperty("look", "card")
        self.field.setVisible(check.kind not in ("choice", "puzzle"))
        self.verdict.hide()
        if attempt.settled:
            self._fill(attempt.answer if attempt.right else solution(prepared, step))
            self._conclude(
                tr("**Right.**") if attempt.right else self._solution_text(),
                "good" if attempt.right else "info",
            )

    def submit(self) -> None:
        check, lesson = self._step.check, self._prepared.lesson
        answer = self._stage.text() if check.kind == "puzzle" else self.field.text()
        if check.kind == "choice" and self._group.checkedId() >= 0:
            answer = check.options[self._group.checkedId()]
        verdict = judge(self._prepared, self._step, answer, overflowed=self._stage.overflowed())
        self._progress.record_answer(lesson, self._step, answer, right=verdict.right)
        if verdict.right:
            self._conclude(f"{tr('**Right.**')} {verdict.reason}", "good")
        else:
            self._say(tr("**Not yet.** {0}\n\n**Hint:** {1}").format(verdict.reason, check.hint), "warning")

    def give_up(self) -> None:
        self._progress.record_solution_shown(self._prepared.lesson, self._step)
        self._fill(solution(self._prepared, self._step))
        self._conclude(self._solution_text(), "info")

    def _solution_text(self) -> str:
        check, answer = self._step.check, solution(self._prepared, self._step)
        return (
            tr("**Solution:** {0}").format(answer if check.options or len(answer) > 30 else f"`{answer}`")
            + "\n\n"
        )

    def _fill(self, answer: str) -> None:
        self.field.setText(answer)
        for option, text in zip(self.options, self._step.check.options, strict=True):
            option.radio.setChecked(text == answer)
        if self._step.check.kind == "puzzle":
            self._stage.show_solution(answer)

    def _conclude(self, opening: str, look: Look) -> None:
        self._say(f"{opening} {self._step.check.explanation}", look)
        self._stage.reveal()

    def _say(self, text: str, look: Look) -> None:
        self.verdict.setText(rich_text(text))
        set_look(self.verdict, look)
        self.verdict.show()
        self.answered.emit()
