"""Opens the larger dialogs, each imported when it is first wanted, and carries out what they ask."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication

from tessera.language import tr
from tessera.tokenizing.library import HISTORY

if TYPE_CHECKING:
    from tessera.ui.panes.library.library_dialog import LibraryDialog
    from tessera.ui.shell.main_window import MainWindow


class Dialogs(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        window.workspace.tokenizer_changed.connect(lambda: window.notices.withdraw("trained"))

    def library(self) -> LibraryDialog:
        from tessera.ui.panes.library.library_dialog import LibraryDialog

        dialog = LibraryDialog(self._workspace, self._window)
        dialog.reopen_requested.connect(self._replay)
        dialog.reopen_requested.connect(dialog.accept)
        dialog.open()
        return dialog

    def manual(self, page: str) -> None:
        from tessera.ui.shell.help import Manual

        (self._window.findChild(Manual) or Manual(self._window)).turn_to(page)

    def about(self) -> None:
        from tessera.ui.shell.help import About

        About(self._window).open()

    def train(self) -> None:
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)  # the chart's library takes a moment
        try:
            from tessera.ui.panes.training.wizard import TrainingWizard

            wizard = TrainingWizard(self._workspace, self._window)
        finally:
            QApplication.restoreOverrideCursor()
        wizard.trained.connect(self._welcome_tokenizer)
        wizard.show()

    def _welcome_tokenizer(self, name: str, pane: str) -> None:
        from tessera.ui.panes.compare.compare_pane import ComparePane

        window = self._window
        window.modes.show_text()
        if pane and isinstance(opened := window.side.open(pane), ComparePane):
            opened.include(name)
        text = tr("The tiles now come from {0}, your own tokenizer. Type something!").format(name)
        back = (tr("Switch back"), lambda: self._workspace.choose_model(self._workspace.model.name))
        if self._workspace.tokenizer and self._workspace.tokenizer.unknown_id is not None:
            text += " " + tr("Characters that were not in its corpus become [UNK].")
        window.notices.post(text, "info", back, key="trained")
        window.area.tabs.editor().setFocus()

    def _replay(self, name: str) -> None:
        from tessera.training.history import read_history
        from tessera.ui.panes.training.viewer import ReplayDialog

        if stored := self._workspace.services.catalog.stored().get(name):
            self._workspace.tasks.run(
                self,
                "history",
                lambda _: read_history(stored.folder / HISTORY),
                lambda history: ReplayDialog(self._workspace, name, history, self._window).show(),
            )
