"""Opens the larger dialogs, each imported when it is first wanted, and carries out what they ask."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QWidget

from tessera.language import tr
from tessera.storage.settings import PaneName
from tessera.ui.shell.modes import Modes
from tessera.ui.shell.text_page import TextPage
from tessera.ui.state.places import Place
from tessera.ui.state.workspace import Workspace

if TYPE_CHECKING:
    from tessera.training.history import History
    from tessera.ui.panes.library.library_dialog import LibraryDialog

_TRAINED_NOTICE = "trained"


class Dialogs(QObject):
    """The dialogs open over `parent`."""

    def __init__(self, workspace: Workspace, page: TextPage, modes: Modes, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._page = page
        self._modes = modes
        self._parent = parent
        workspace.tokenizer_changed.connect(self._withdraw_welcome)

    def library(self) -> LibraryDialog:
        from tessera.ui.panes.library.library_dialog import LibraryDialog

        dialog = LibraryDialog(self._workspace, self._parent)
        dialog.reopen_requested.connect(self._replay)
        dialog.reopen_requested.connect(dialog.accept)
        dialog.open()
        return dialog

    def add_tokenizer(self) -> None:
        self.library().add_file()

    def manual(self, page: str) -> None:
        from tessera.ui.shell.help import Manual

        manual = self._parent.findChild(Manual) or Manual(self._parent)
        manual.turn_to(page)

    def about(self) -> None:
        from tessera.ui.shell.about import About

        About(self._parent).open()

    def train(self) -> None:
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)  # the chart's library takes a moment
        try:
            from tessera.ui.panes.training.wizard import TrainingWizard

            wizard = TrainingWizard(self._workspace, self._parent)
        finally:
            QApplication.restoreOverrideCursor()
        wizard.trained.connect(self._welcome_tokenizer)
        wizard.show()

    def _welcome_tokenizer(self, name: str, pane: str) -> None:
        """Show a newly trained tokenizer at work, and in a pane if the wizard names one."""
        from tessera.ui.panes.compare.compare_pane import ComparePane

        self._modes.go_to(Place.EXPLORE)
        if pane:
            opened = self._page.side.open(PaneName(pane))
            if isinstance(opened, ComparePane):
                opened.include(name)
        back = (tr("Switch back"), self._use_models_tokenizer)
        self._page.notices.post(self._welcome_text(name), "info", back, key=_TRAINED_NOTICE)
        self._page.area.focus_editor()

    def _welcome_text(self, name: str) -> str:
        sentences = [
            tr("The tiles now come from {name}, your own tokenizer. Type something!").format(name=name)
        ]
        tokenizer = self._workspace.tokenizer
        if tokenizer and tokenizer.unknown_id is not None:
            sentences.append(tr("Characters that were not in its corpus become [UNK]."))
        return " ".join(sentences)

    def _withdraw_welcome(self) -> None:
        self._page.notices.withdraw(_TRAINED_NOTICE)

    def _use_models_tokenizer(self) -> None:
        self._workspace.choose_model(self._workspace.model.name)

    def _replay(self, name: str) -> None:
        from tessera.tokenizing.library import HISTORY
        from tessera.training.history import read_history
        from tessera.ui.panes.training.viewer import ReplayDialog

        stored = self._workspace.services.catalog.stored().get(name)
        if stored is None:
            return

        def show(history: History) -> None:
            ReplayDialog(self._workspace, name, history, self._parent).show()

        self._workspace.tasks.run(self, "history", lambda _: read_history(stored.folder / HISTORY), show)
