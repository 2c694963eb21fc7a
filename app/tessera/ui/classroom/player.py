"""One lesson: explanation and check on the left, the live widget on the right."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from tessera.language import tr
from tessera.lessons.preparing import Prepared
from tessera.lessons.progress import Progress
from tessera.ui.classroom.check_view import CheckView, lesson_label
from tessera.ui.classroom.stage import Stage, StageMaker
from tessera.ui.classroom.step_marks import StepMarks
from tessera.ui.panes.common.pane import presenter_keys, scrolling
from tessera.ui.widgets.basics import boxed, button, column, label, later, row
from tessera.ui.widgets.theme import Theme


class Player(QWidget):
    """`position` is a step's number from 0; one past the last is the recap."""

    finished = Signal()

    def __init__(self, theme: Theme, prepared: Prepared, progress: Progress, make_stage: StageMaker) -> None:
        super().__init__()
        self._theme, self.prepared, self._progress, self._make_stage = theme, prepared, progress, make_stage
        self.position = 0
        self.stage = Stage()
        self.check: CheckView | None = None
        self._page = QWidget()
        self._scroller = QScrollArea(self._page)
        self.back_button, self.next_button = (
            button(tr("Back"), partial(self.go, -1)),
            button("", partial(self.go, 1), "primary"),
        )
        self.place = label(look="muted")
        self.marks = StepMarks(theme)
        self.marks.chosen.connect(lambda number: self.go(number - self.position))
        self._body = column(self._page)
        self.setLayout(
            column(
                (self._body, 1),
                row(self.back_button, self.next_button, self.marks, self.place, None, spacing=10),
            )
        )
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._show_verdict = later(self, 30, self._scroll_to_verdict)
        presenter_keys(self, theme, self.present)
        theme.changed.connect(self._resize_text)
        self.position = progress.first_open_step(prepared.lesson)
        self._show()

    def present(self, direction: int) -> None:
        """One key does it all: through the widget's own steps, then on to the next page."""
        if self.check and direction > 0 and self._step_is_secret():
            self.check.give_up()
        elif not self.stage.advance(direction):
            self.go(direction)

    def go(self, direction: int) -> None:
        if self.position + direction > len(self.prepared.lesson.steps):
            self.finished.emit()
        elif self.position + direction >= 0:
            self.position += direction
            self._show()

    def _step_is_secret(self) -> bool:
        step = self.prepared.lesson.steps[self.position]
        attempt = self._progress.attempt(self.prepared.lesson, step)
        return step.check.kind == "merge" and not attempt.settled

    def _show(self) -> None:
        lesson = self.prepared.lesson
        self._page.hide()
        self._page.deleteLater()
        last = self.position == len(lesson.steps)
        if last:
            self.stage, self.check = Stage(), None
            score = tr("Your score: {0} of {1}").format(self._progress.score(lesson), len(lesson.steps))
            recap = (lesson_label(f"• {point}", "heading_text") for point in lesson.recap)
            self._page = scrolling(
                column(
                    label(tr("Remember"), "large"),
                    *recap,
                    row(label(score, "good"), None),
                    None,
                    margin=30,
                    spacing=14,
                )
            )
        else:
            step = lesson.steps[self.position]
            self.stage = self._make_stage(self.prepared, step)
            self.check = CheckView(self.prepared, step, self.stage, self._progress)
            self.check.answered.connect(self._show_verdict.start)
            self.check.answered.connect(self._show_marks)
            self._scroller = scrolling(
                column(
                    label(step.title, "large", wrap=True),
                    lesson_label(step.text),
                    self.check,
                    None,
                    spacing=12,
                )
            )
            self._resize_text()
            self.stage.setSizePolicy(self.sizePolicy().Policy.Ignored, self.sizePolicy().Policy.Ignored)
            self._page = boxed(row((self._scroller, 2), (self.stage, 3), spacing=18))
        self._body.addWidget(self._page)
        self.back_button.setEnabled(self.position > 0)
        self.next_button.setText(tr("All lessons") if last else tr("Next"))
        self.place.setText(
            tr("Recap") if last else tr("Step {0} of {1}").format(self.position + 1, len(lesson.steps))
        )
        self._show_marks()
        self.setFocus()

    def _show_marks(self) -> None:
        self.marks.show_attempts(self._progress.attempts(self.prepared.lesson), self.position)

    def _resize_text(self) -> None:
        if self.check:
            points = QApplication.font().pointSizeF() * (1.12 if self._theme.projector else 1.3)
            self._scroller.setStyleSheet(
                f"QLabel, QLineEdit {{ font-size: {points:.1f}pt }} QLabel[look='large'] "
                f"{{ font-size: {points * 1.4:.1f}pt }}"
            )

    def _scroll_to_verdict(self) -> None:
        if self.check:
            self._scroller.ensureWidgetVisible(self.check.verdict, 0, 4)
