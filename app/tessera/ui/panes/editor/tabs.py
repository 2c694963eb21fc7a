"""The open documents, one tab each."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QTabWidget

from tessera.language import tr
from tessera.ui.panes.editor.editor import Editor
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.state.text_buffer import DocumentState
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.labels import plain_tooltip, without_mnemonics

# In average characters.
_LONGEST_TITLE = 32


class DocumentTabs(QTabWidget):
    """An editor for each document, and always at least one. The current one has the object name `editor`."""

    added = Signal(OpenDocument)
    removed = Signal(OpenDocument)
    files_dropped = Signal(list)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setTabsClosable(True)
        self.setMovable(True)
        self.setElideMode(Qt.TextElideMode.ElideNone)  # many tabs scroll, and stay readable
        self.tabBar().setAccessibleName(tr("Open documents"))
        self.currentChanged.connect(self._switch)

    def editors(self) -> list[Editor]:
        pages = map(self.widget, range(self.count()))
        return [page for page in pages if isinstance(page, Editor)]

    def documents(self) -> list[OpenDocument]:
        return [editor.live for editor in self.editors()]

    def editor(self) -> Editor:
        return self.editors()[self.currentIndex()]

    def holds(self, document: OpenDocument) -> bool:
        return document in self.documents()

    def showing(self, path: Path) -> OpenDocument | None:
        """The document that holds this file's text, or is loading it."""
        for document in self.documents():
            if document.origin.path == path and document.state is not DocumentState.FAILED:
                return document
        return None

    def add(self, title: str = "") -> OpenDocument:
        document = self._workspace.new_document(title or self._untitled(), self)
        editor = Editor(document, self._workspace)
        editor.files_dropped.connect(self.files_dropped)
        document.state_changed.connect(self._retitle)
        self.setCurrentIndex(self.addTab(editor, ""))
        self._retitle()
        self.added.emit(document)
        return document

    def bring_forward(self, document: OpenDocument) -> None:
        self.setCurrentIndex(self.documents().index(document))

    def step(self, direction: int) -> None:
        self.setCurrentIndex((self.currentIndex() + direction) % self.count())

    def remove(self, document: OpenDocument) -> None:
        if not self.holds(document):
            return
        if self.count() == 1:
            self.add(tr("Untitled"))
        number = self.documents().index(document)
        editor = self.editors()[number]
        self.removeTab(number)
        document.close()
        self.removed.emit(document)
        editor.deleteLater()
        document.deleteLater()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.editor().wheelEvent(event)  # over the editor's margins, which Qt leaves dead

    def _untitled(self) -> str:
        """The first of "Untitled", "Untitled 2" and so on that no tab has."""
        taken = {document.title for document in self.documents()}
        title = tr("Untitled")
        number = 1
        while title in taken:
            number += 1
            title = tr("Untitled {number}").format(number=number)
        return title

    def _switch(self) -> None:
        if self.currentIndex() < 0:
            return
        current = self.editor()
        for editor in self.findChildren(Editor):
            editor.setObjectName("editor" if editor is current else "")
        if current.live is not self._workspace.document:
            self._workspace.set_document(current.live)
        current.setFocus()

    def _retitle(self) -> None:
        metrics = self.fontMetrics()
        widest = metrics.averageCharWidth() * _LONGEST_TITLE
        for number, document in enumerate(self.documents()):
            title = without_mnemonics(
                metrics.elidedText(document.title, Qt.TextElideMode.ElideMiddle, widest)
            )
            if document.unsaved:
                title += " •"
            path = str(document.origin.path or "")
            self.setTabText(number, title)
            self.setTabToolTip(number, plain_tooltip(path))
