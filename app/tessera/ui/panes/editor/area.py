"""The editor pane as a whole: tabs, search, and the care of their files."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tessera.documents.text_format import ENCODINGS
from tessera.indexing.positions import Position
from tessera.language import tr
from tessera.storage.paths import resource
from tessera.storage.settings import SavedTab
from tessera.ui.panes.editor.autosave import Autosave
from tessera.ui.panes.editor.files import Files
from tessera.ui.panes.editor.format_menu import FormatMenu
from tessera.ui.panes.editor.tabs import DocumentTabs
from tessera.ui.panes.editor.watcher import Watcher
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import column
from tessera.ui.widgets.notices import Notices

if TYPE_CHECKING:
    from tessera.ui.panes.editor.find_bar import FindBar


def _sample() -> str:
    return resource("samples", "welcome.txt").read_text("utf-8")


class EditorArea(QWidget):
    def __init__(self, workspace: Workspace, notices: Notices) -> None:
        super().__init__()
        self._workspace = workspace
        self._awaiting_sample: OpenDocument | None = None
        self.tabs = DocumentTabs(workspace)
        workspace.is_open = self._is_open
        self.files = Files(workspace, self.tabs, notices)
        self.autosave = Autosave(workspace, self.tabs, notices)
        self.watcher = Watcher(workspace.tasks, self.tabs, self.files, notices)
        self.format_menu = FormatMenu(workspace, self.files, self)
        self._layout = column((self.tabs, 1), spacing=0)
        self.setLayout(self._layout)
        workspace.find_requested.connect(lambda word: self.find_bar.find_word(word))

    @cached_property
    def find_bar(self) -> "FindBar":
        from tessera.ui.panes.editor.find_bar import FindBar

        bar = FindBar(self._workspace)
        bar.dismissed.connect(lambda: self.tabs.editor().setFocus())
        self._layout.addWidget(bar)
        bar.hide()
        return bar

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and "find_bar" in vars(self) and self.find_bar.isVisible():
            self.find_bar.dismiss()
        else:
            super().keyPressEvent(event)

    def _is_open(self, path: Path) -> bool:
        """As a document, or as a chapter of an open folder."""
        return any(
            path.resolve() in (source, *(source / file.title for file in document.files))
            for document in self.tabs.documents()
            if (source := document.origin.path)
        )

    def restore(self, paths: list[Path]) -> None:
        """Recovered work, then last time's tabs, then the files asked for; failing those, the sample."""
        settings = self._workspace.services.settings
        self.autosave.recover()
        # "Open with" beside a running copy: that one still has last time's tabs.
        saved = [] if paths and self.autosave.another_copy_runs else settings.tabs
        current = settings.current_tab
        for tab in saved:
            encoding = tab.encoding if tab.encoding in ENCODINGS else None
            self.files.open(Path(tab.path), cursor=Position(tab.cursor), encoding=encoding, again=True)
            if opened := self.tabs.showing(Path(tab.path)):
                opened.set_unticked(tab.unticked)
        if document := self.tabs.showing(Path(current)):
            self.tabs.bring_forward(document)
        self.files.open_all(paths)
        if not self.tabs.count():
            self._awaiting_sample = self.tabs.add(tr("Welcome"))

    def finish_starting(self) -> None:
        """The sample's scripts each load a font, which would delay the first paint."""
        document = self._awaiting_sample
        if document and self.tabs.holds(document) and not document.revision:
            document.load(_sample())

    def show_sample(self) -> None:
        self.tabs.add(tr("Welcome")).load(_sample())

    def remember(self) -> None:
        settings = self._workspace.services.settings
        tabs = [
            SavedTab(
                path=str(document.origin.path),
                cursor=document.selection[1],
                encoding=document.chosen_encoding,
                unticked=sorted(document.plan.unticked),
            )
            for document in self.tabs.documents()
            if document.origin.path
        ]
        settings.tabs = tabs
        settings.current_tab = str(self._workspace.document.origin.path or "")
