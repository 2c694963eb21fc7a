"""The main window's two switches: writing or lessons, and desk or projector."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QStackedWidget

from tessera.language import tr
from tessera.ui.shell.writing_page import WritingPage
from tessera.ui.state.workspace import Workspace

if TYPE_CHECKING:
    from tessera.ui.classroom.classroom import Classroom

_PROJECTOR_NOTICE = "projector"


class Modes(QStackedWidget):
    """The middle of the window: the writing page, or the classroom, which is built when first wanted."""

    changed = Signal()
    # A button in the classroom stands for the menu command of this name.
    command_requested = Signal(str)

    def __init__(self, workspace: Workspace, page: WritingPage) -> None:
        super().__init__()
        self._workspace = workspace
        self._page = page
        self.classroom: Classroom | None = None
        self._state_at_desk = Qt.WindowState.WindowNoState
        self._columns_at_desk = page.saveState()
        self._escape = QShortcut(Qt.Key.Key_Escape, self)
        self._escape.setEnabled(False)
        self._escape.activated.connect(self._leave_projector)
        self.addWidget(page)
        workspace.document_changed.connect(self.show_text)

    @property
    def in_lessons(self) -> bool:
        return self.currentWidget() is not self._page

    def show_lessons(self) -> Classroom:
        if self.classroom is None:
            self.classroom = self._add_classroom()
        self.setCurrentWidget(self.classroom)
        (self.classroom.player or self.classroom).setFocus()
        self._rearrange()
        return self.classroom

    def show_text(self) -> None:
        if self.in_lessons:
            self.setCurrentWidget(self._page)
            self._rearrange()
            self._page.area.focus_editor()

    def set_projector(self, on: bool) -> None:
        """Fill the screen with larger, plainer type, or go back to how things were before."""
        theme = self._workspace.theme
        if on == theme.projector:
            return
        if on:
            self._state_at_desk = self.window().windowState()
            self._columns_at_desk = self._page.saveState()
        theme.set_projector(on)
        self._escape.setEnabled(on)
        self._rearrange()
        self.window().setWindowState(Qt.WindowState.WindowFullScreen if on else self._state_at_desk)
        self._page.restoreState(self._columns_at_desk)
        if on:
            self._page.widen_side(theme.scale)
        if on and not self.in_lessons:
            self._show_way_out()
        else:
            self._page.notices.withdraw(_PROJECTOR_NOTICE)

    def _leave_projector(self) -> None:
        self.set_projector(False)

    def _show_way_out(self) -> None:
        text = tr("F5 or Esc leaves projector mode.")
        self._page.notices.post(text, "info", (tr("Leave"), self._leave_projector), key=_PROJECTOR_NOTICE)

    def _add_classroom(self) -> Classroom:
        from tessera.ui.classroom.classroom import Classroom
        from tessera.ui.classroom.stages.choosing import make_stage

        classroom = Classroom(self._workspace, partial(make_stage, self._workspace))
        classroom.left.connect(self.show_text)
        classroom.requested.connect(self.command_requested)
        self.addWidget(classroom)
        return classroom

    def _rearrange(self) -> None:
        self.changed.emit()
        self._page.place_outline()
