"""The main window's two switches: writing or lessons, and desk or projector."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QShortcut

from tessera.language import tr

if TYPE_CHECKING:
    from tessera.ui.classroom.classroom import Classroom
    from tessera.ui.shell.main_window import MainWindow


class Modes(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.classroom: Classroom | None = None
        self._state_before = Qt.WindowState.WindowNoState
        self._sizes_before: list[int] = []
        self._escape = QShortcut(Qt.Key.Key_Escape, window)
        self._escape.setEnabled(False)
        self._escape.activated.connect(lambda: window.commands["projector"].setChecked(False))
        window.workspace.document_changed.connect(self.show_text)

    @property
    def in_lessons(self) -> bool:
        return self._window.pages.currentIndex() > 0

    def show_lessons(self) -> Classroom:
        window = self._window
        if self.classroom is None:
            from tessera.ui.classroom.classroom import Classroom
            from tessera.ui.classroom.stages.choosing import make_stage

            self.classroom = Classroom(window.workspace, partial(make_stage, window.workspace))
            self.classroom.left.connect(self.show_text)
            self.classroom.requested.connect(lambda name: window.commands[name].trigger())
            window.pages.addWidget(self.classroom)
        window.pages.setCurrentWidget(self.classroom)
        (self.classroom.player or self.classroom).setFocus()
        self._arrange()
        return self.classroom

    def show_text(self) -> None:
        if self.in_lessons:
            self._window.pages.setCurrentIndex(0)
            self._arrange()
            self._window.area.tabs.editor().setFocus()

    def set_projector(self, on: bool) -> None:
        window = self._window
        if on:
            self._state_before, self._sizes_before = window.windowState(), window.splitter.sizes()
        window.theme.set_projector(on)
        self._escape.setEnabled(on)
        self._arrange()
        window.setWindowState(Qt.WindowState.WindowFullScreen if on else self._state_before)
        outline, text, side = self._sizes_before
        extra = int(side * (window.theme.scale - 1))
        window.splitter.setSizes([outline, text - extra, side + extra])
        if on and not self.in_lessons:
            leave = (tr("Leave"), window.commands["projector"].toggle)
            window.notices.post(tr("F5 or Esc leaves projector mode."), "info", leave, key="projector")
        else:
            window.notices.withdraw("projector")

    def _arrange(self) -> None:
        window, writing = self._window, not self.in_lessons
        window.menuBar().setVisible(not window.theme.projector)
        window.commands.toolbar.setVisible(writing)
        window.status.setVisible(writing)
        window.commands.enable_for_text(writing)
        window.place_outline()
