"""The lessons' own page of the main window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QFileDialog,
    QGridLayout,
    QInputDialog,
    QMenu,
    QPushButton,
    QStackedWidget,
    QWidget,
)

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.lessons import papers
from tessera.lessons.lesson import Lesson
from tessera.lessons.lesson_files import bundled_lessons, read_lesson
from tessera.lessons.preparing import Prepared, prepare
from tessera.lessons.progress import Progress
from tessera.ui.classroom.lesson_card import LessonCard
from tessera.ui.classroom.player import Player
from tessera.ui.classroom.stage import StageMaker
from tessera.ui.panes.common.exporting import export
from tessera.ui.panes.common.pane import scrolling
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import IconButton, boxed, button, column, label, row
from tessera.ui.widgets.folders import usual_folder
from tessera.ui.widgets.notices import Notices
from tessera.ui.widgets.printing import pdf_from_html


class Classroom(QWidget):
    left = Signal()
    # projector, glossary or teachers: a command of the main window.
    requested = Signal(str)

    def __init__(self, workspace: Workspace, make_stage: StageMaker) -> None:
        super().__init__()
        self._workspace, self._make_stage = workspace, make_stage
        self.progress = Progress(workspace.services.home / "lesson-progress.json")
        self.lessons: list[Lesson] = []
        self.cards: list[LessonCard] = []
        self.player: Player | None = None
        self.notices = Notices(workspace.theme)
        self.title = label(look="heading")
        self.title.setMinimumWidth(1)
        self.home_button = IconButton(workspace.theme, "chevron-left", tr("All lessons"), self.show_list)
        self.print_button = QPushButton(tr("Print"))
        menu = QMenu(self.print_button)
        menu.addAction(tr("Worksheet as PDF…"), partial(self.save_worksheet, answers=False))
        menu.addAction(tr("Answer Key as PDF…"), partial(self.save_worksheet, answers=True))
        self.print_button.setMenu(menu)
        self._projector_button = button("", partial(self.requested.emit, "projector"))
        self._name_projector_button(workspace.theme.projector)
        workspace.theme.projector_changed.connect(self._name_projector_button)
        header = row(
            self.home_button,
            (self.title, 1),
            self.print_button,
            button(tr("Glossary"), partial(self.requested.emit, "glossary")),
            self._projector_button,
            button(tr("Back to my text"), self.left.emit),
        )
        self._grid = QGridLayout()
        self._grid.setSpacing(10)
        self._grid.setContentsMargins(0, 4, 0, 4)
        tools = row(
            button(tr("Save my hand-in…"), self.save_hand_in, "primary"),
            None,
            button(tr("Teacher’s guide"), partial(self.requested.emit, "teachers")),
            button(tr("Open a lesson file…"), self.open_file),
            button(tr("Reset for the next class"), self.reset),
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(boxed(column((scrolling(self._grid), 1), tools)))
        self.setLayout(column(header, self.notices, (self._stack, 1), margin=14))
        for lesson in bundled_lessons():
            self._add(lesson)
        self.show_list()

    def show_list(self) -> None:
        self._set_player(None)
        for card in self.cards:
            card.show_progress(self.progress)
        if self.progress.problem:
            self.notices.post(self.progress.problem, "warning", key="progress")

    def open(self, lesson: Lesson) -> None:
        def play(prepared: Prepared) -> None:
            if lesson not in self.lessons:
                self._add(lesson)
            self._set_player(Player(self._workspace.theme, prepared, self.progress, self._make_stage))

        def failed(problem: str) -> None:
            self.show_list()
            self.notices.post(problem, key="lesson")

        self.title.setText(tr("Opening {0}…").format(lesson.title))
        self.notices.withdraw("lesson")
        self._workspace.tasks.run(
            self, "lesson", lambda _: prepare(lesson, self._workspace.services.catalog), play, failed=failed
        )

    def open_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self,
            tr("Open a lesson file"),
            str(usual_folder(self._workspace.services.settings)),
            tr("Lessons (*.toml)"),
        )
        try:
            if name:
                self.open(read_lesson(Path(name)))
        except TesseraError as error:
            self.notices.post(str(error), key="lesson")

    def reset(self) -> None:
        cleared = self.progress.reset()

        def undo() -> None:
            self.progress.restore(cleared)
            self.show_list()

        self.show_list()
        self.notices.post(
            tr("All answers and scores were cleared."), "info", (tr("Undo"), undo), key="lesson"
        )

    def save_worksheet(self, *, answers: bool) -> None:
        if self.player:
            prepared = self.player.prepared
            kind = tr("answers") if answers else tr("worksheet")
            self._save_pdf(f"{prepared.lesson.name} {kind}", papers.worksheet(prepared, answers=answers))

    def save_hand_in(self) -> None:
        started = [lesson for lesson in self.lessons if self.progress.started(lesson)]
        if not started:
            self.notices.post(
                tr("Answer a question first: there is nothing to hand in yet."), "info", key="lesson"
            )
            return
        pupil, accepted = QInputDialog.getText(self, tr("Hand in"), tr("Your name"))
        if accepted and pupil.strip():
            self._workspace.tasks.run(
                self,
                "hand-in",
                lambda _: [prepare(lesson, self._workspace.services.catalog) for lesson in started],
                lambda prepared: self._save_pdf(
                    tr("{0} hand-in").format(pupil.strip()),
                    papers.hand_in(pupil, prepared, self.progress),
                ),
                failed=self.notices.post,
            )

    def _name_projector_button(self, on: bool) -> None:
        self._projector_button.setText(tr("Leave projector") if on else tr("Projector (F5)"))

    def _save_pdf(self, title: str, html: str) -> None:
        def tell(text: str, saved: bool) -> None:
            self.notices.post(text, "info" if saved else "bad", key="lesson")

        export(
            self, self._workspace, f"{title}.pdf", partial(pdf_from_html, html, title), draws=True, tell=tell
        )

    def _add(self, lesson: Lesson) -> None:
        card, number = LessonCard(self._workspace.theme, lesson, len(self.lessons) + 1), len(self.lessons)
        card.clicked.connect(lambda: self.open(lesson))
        self._grid.addWidget(card, *divmod(number, 2))
        self.lessons.append(lesson)
        self.cards.append(card)

    def _set_player(self, player: Player | None) -> None:
        if self.player:
            self._stack.removeWidget(self.player)
            self.player.deleteLater()
        self.player = player
        if player:
            player.finished.connect(self.show_list)
            self._stack.setCurrentIndex(self._stack.addWidget(player))
            player.setFocus()
        else:
            self.setFocus()  # or the first button would be ringed as if it were the next thing to do
        self.title.setText(
            player.prepared.lesson.title if player else tr("Lessons: how a language model reads")
        )
        self.home_button.setVisible(player is not None)
        self.print_button.setVisible(player is not None)
