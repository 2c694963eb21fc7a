"""The open documents, one tab each."""

from itertools import count
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QTabWidget

from tessera.language import tr
from tessera.ui.panes.editor.editor import Editor
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.state.text_buffer import DocumentState
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import plain_tooltip, without_mnemonics


def notice_key(document: OpenDocument) -> str:
    """A document has one notice at a time, which goes when the document does."""
    return f"document {id(document)}"


class DocumentTabs(QTabWidget):
    """There is always at least one tab. The current one's editor has the object name `editor`."""

    added = Signal(OpenDocument)
    removed = Signal(OpenDocument)
    files_dropped = Signal(list)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setTabsClosable(True)
        self.setMovable(True)
        self.setElideMode(Qt.TextElideMode.ElideMiddle)
        self.tabBar().setAccessibleName(tr("Open documents"))
        self.currentChanged.connect(self._switch)

    def editors(self) -> list[Editor]:
        return [editor for editor in map(self.widget, range(self.count())) if isinstance(editor, Editor)]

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
        titles = {document.title for document in self.documents()}
        names = (tr("Untitled") + f" {number}" * (number > 1) for number in count(1))
        return next(name for name in names if name not in titles)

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
        for number, document in enumerate(self.documents()):
            self.setTabText(number, without_mnemonics(document.title) + " •" * document.unsaved)
            self.setTabToolTip(number, plain_tooltip(str(document.origin.path or "")))
