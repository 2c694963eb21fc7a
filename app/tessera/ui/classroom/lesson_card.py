"""A lesson in the list: its number on a tile, what it is about, and the score so far."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from tessera.language import tr
from tessera.lessons.lesson import Lesson
from tessera.lessons.progress import Progress
from tessera.ui.classroom.step_marks import StepMarks
from tessera.ui.widgets.basics import column, label, row, show_text
from tessera.ui.widgets.chips import Chip, paint_chip
from tessera.ui.widgets.theme import Theme


class _NumberTile(QWidget):
    def __init__(self, theme: Theme, number: int) -> None:
        super().__init__()
        self._theme, self._number = theme, number
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        side = 60 if self._theme.projector else 52
        return QSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        font, chip = (
            self._theme.reading_font(15 if self._theme.projector else 19),
            Chip(str(self._number), shade=self._number - 1),
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_chip(painter, self._theme, chip, QRectF(self.rect()), (font, font))


class LessonCard(QPushButton):
    def __init__(self, theme: Theme, lesson: Lesson, number: int) -> None:
        super().__init__()
        self._lesson = lesson
        self.setAccessibleName(f"{number}. {lesson.title}")
        self.score, self._marks = label(look="muted"), StepMarks(theme)
        self._marks.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        heading = row((label(lesson.title, "heading", wrap=True), 1), self.score, self._marks)
        text = column(None, heading, label(lesson.summary, "muted", wrap=True), None, spacing=3)
        self.setLayout(row(_NumberTile(theme, number), (text, 1), margin=12, spacing=14))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.MinimumExpanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_progress(self, progress: Progress) -> None:
        lesson = self._lesson
        score = tr("{0} of {1}").format(progress.score(lesson), len(lesson.steps))
        show_text(self.score, score if progress.started(lesson) else "")
        self.setAccessibleDescription(f"{lesson.summary} {self.score.text()}")
        self._marks.show_attempts(progress.attempts(lesson))
