"""Opening, saving and closing documents.

While a question waits for its answer the program goes on, so a document can start or stop loading, or
close, between any two lines that have a dialog between them.
"""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from tessera.documents.origin import Origin
from tessera.documents.reading import DOCUMENT_SUFFIXES, Manuscript, is_imported_format, read_document_again
from tessera.documents.text_format import TextFormat, UnencodableError
from tessera.errors import TesseraError
from tessera.indexing.positions import START, Position, PositionMap
from tessera.language import tr
from tessera.ui.panes.editor.tabs import DocumentTabs, notice_key
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.state.text_buffer import DocumentState
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.folders import usual_folder
from tessera.ui.widgets.notices import NoticeKind, Notices
from tessera.ui.widgets.questions import ask, confirm

_RECENT_FILES = 10
_SKIPPED_FILES_NAMED = 3


class Files(QObject):
    # A document's text and its file now agree: it was opened, reloaded or saved.
    synchronised = Signal(OpenDocument)

    def __init__(self, workspace: Workspace, tabs: DocumentTabs, notices: Notices) -> None:
        super().__init__(tabs)
        self._workspace = workspace
        self._tabs = tabs
        self._notices = notices
        self._settings = workspace.services.settings
        # The documents whose file is being read for the first time.
        self._opening: set[OpenDocument] = set()
        tabs.files_dropped.connect(self.open_all)
        tabs.tabCloseRequested.connect(lambda number: self.close(tabs.documents()[number]))
        tabs.removed.connect(self._forget)

    def recent(self) -> list[Path]:
        return [Path(name) for name in self._settings.recent]

    def ask_to_open(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in DOCUMENT_SUFFIXES)
        kinds = f"{tr('Documents')} ({patterns});;{tr('All files')} (*)"
        names, _ = QFileDialog.getOpenFileNames(
            self._tabs, tr("Open"), str(usual_folder(self._settings)), kinds
        )
        self.open_all([Path(name) for name in names])

    def ask_to_open_folder(self) -> None:
        title = tr("Open a folder of chapters")
        if name := QFileDialog.getExistingDirectory(self._tabs, title, str(usual_folder(self._settings))):
            self.open(Path(name))

    def open_all(self, paths: list[Path]) -> None:
        for path in paths:
            self.open(path)

    def open(
        self, path: Path, *, cursor: Position = START, encoding: str | None = None, again: bool = False
    ) -> None:
        """A file that is opened `again`, from last time, is not introduced a second time."""
        path = Path(os.path.realpath(path))
        if already := self._tabs.showing(path):
            self._tabs.bring_forward(already)
            if already.origin.imported and not already.unsaved:
                self.reload(already)
            return
        previous = self._tabs.documents()
        document = self._tabs.add(path.name)
        document.origin = Origin(path)
        document.chosen_encoding = encoding

        def loaded(read: Manuscript) -> None:
            self._opening.discard(document)
            document.move_cursor(cursor)
            if read.skipped or not again:
                self._introduce(document, read)
            if len(previous) == 1 and self._is_disposable(previous[0]):
                self._tabs.remove(previous[0])

        self._opening.add(document)
        document.expect_first_text()
        self._read(document, path, None, loaded)

    def reload(self, document: OpenDocument, encoding: str | None = None, announcement: str = "") -> None:
        """Read the file again. Unless the encoding changes, what was in the editor is one undo step away."""
        if encoding and document.unsaved:
            question = tr("Read {title} again, and lose your unsaved changes?").format(title=document.title)
            if not confirm(
                self._tabs, question, tr("To keep them, cancel and save first."), tr("Read again")
            ):
                return
        path = document.origin.path
        if path is None or not (self._tabs.holds(document) and document.ready):
            return

        def loaded(read: Manuscript) -> None:
            self._introduce(document, read)
            if announcement:
                self._notices.post(announcement, "info", key="reloaded")

        document.begin_reading()
        self._read(document, path, encoding, loaded)

    def cancel_loading(self) -> None:
        self._stop_loading(self._workspace.document)

    def save(self, document: OpenDocument) -> bool:
        if not self._can_save(document):
            return False
        origin = document.origin
        if origin.path is None or origin.imported:
            return self.save_as(document)
        if origin.changed_on_disk():
            elsewhere = tr("Save as another file…")
            answer = ask(
                self._tabs,
                tr("{title} was changed by another program.").format(title=document.title),
                tr("Saving over it will lose those changes."),
                elsewhere,
                tr("Overwrite"),
            )
            if answer is None:
                return False
            if answer == elsewhere:
                return self.save_as(document)
        return self._write(document, origin.path)

    def save_as(self, document: OpenDocument) -> bool:
        if not self._can_save(document):
            return False
        path = self._ask_where_to_save(document)
        if path is None:
            return False
        if is_imported_format(path) or (document.origin.imported and path == document.origin.path):
            message = tr(
                "Tessera saves plain text, so {file} was not written. Choose a name that ends in .txt or .md."
            )
        elif self._tabs.showing(path) not in (None, document):
            message = tr("{file} is open in another tab. Close it, or choose another name.")
        else:
            return self._write(document, path)
        self._notices.post(message.format(file=path.name))
        return False

    def set_format(self, document: OpenDocument, text_format: TextFormat) -> None:
        if document.ready:
            document.origin = document.origin.reformatted(text_format)
            document.chosen_encoding = None
            document.qt.setModified(True)
            document.state_changed.emit()

    def close(self, document: OpenDocument) -> None:
        if self.settle(document):
            self._tabs.remove(document)

    def settle(self, document: OpenDocument) -> bool:
        """Offer to save unsaved work. False if the user would rather keep the document open."""
        if not (self._tabs.holds(document) and document.unsaved):
            return True
        self._tabs.bring_forward(document)
        if document.origin.imported:
            question = tr("Save your changes to {title} in a new file?")
        else:
            question = tr("Save the changes to {title}?")
        save = tr("Save")
        answer = ask(
            self._tabs,
            question.format(title=document.title),
            tr("Otherwise they will be lost."),
            save,
            tr("Don’t save"),
        )
        if answer == save:
            document.finish_inserting()
            return self.save(document)
        return answer is not None

    def _forget(self, document: OpenDocument) -> None:
        self._opening.discard(document)
        self._notices.withdraw(notice_key(document))

    def _is_disposable(self, document: OpenDocument) -> bool:
        """An untouched blank page or sample has done its job once a file is open."""
        return (
            self._tabs.holds(document)
            and document.ready
            and document.origin.path is None
            and not document.qt.isModified()
        )

    def _stop_loading(self, document: OpenDocument) -> None:
        if document in self._opening:
            self._tabs.remove(document)
        else:
            document.stop_loading()

    def _read(
        self, document: OpenDocument, path: Path, encoding: str | None, loaded: Callable[[Manuscript], None]
    ) -> None:
        remembered = document.chosen_encoding
        # Undoing past a change of encoding would save the old text in the new one.
        fill = document.load if encoding or document in self._opening else document.rewrite

        def filled(read: Manuscript) -> None:
            document.origin = read.origin
            document.chosen_encoding = encoding or remembered
            document.qt.setModified(False)
            places = PositionMap(document.shown_text() if read.files else "")
            document.set_files([(title, places.position(start)) for title, start in read.files])
            self._synchronised(document, path)
            loaded(read)

        def failed(problem: str) -> None:
            self._stop_loading(document)
            self._notices.post(problem)

        self._workspace.tasks.run(
            document,
            "read",
            lambda task: read_document_again(path, encoding, remembered, task.report),
            lambda read: fill(read.text, partial(filled, read)),
            failed=failed,
            progress=document.set_progress,
        )

    def _introduce(self, document: OpenDocument, read: Manuscript) -> None:
        if read.origin.imported:
            opening = tr("{title} itself is never changed: Save makes a new file.")
        elif read.origin.text_format.guessed:
            opening = tr(
                "{title} does not say how it is encoded, so Tessera guessed {encoding}. If letters look "
                "wrong, click the encoding at the bottom right."
            )
        else:
            return
        sentences = [opening.format(title=document.title, encoding=read.origin.text_format.encoding_name)]
        if read.left_out:
            sentences.append(tr("Left out: {things}.").format(things=", ".join(read.left_out)))
        if read.skipped:
            sentences.append(tr("Files skipped: {count:,}.").format(count=len(read.skipped)))
            sentences += read.skipped[:_SKIPPED_FILES_NAMED]
        kind: NoticeKind = "warning" if read.skipped else "info"
        self._notices.post(" ".join(sentences), kind, key=notice_key(document))

    def _ask_where_to_save(self, document: OpenDocument) -> Path | None:
        suggestion = document.origin.path or usual_folder(self._settings) / f"{document.title}.txt"
        if document.origin.imported:
            suggestion = suggestion.parent / f"{suggestion.stem}.md"
        kinds = f"{tr('Text or Markdown')} (*.txt *.md);;{tr('All files')} (*)"
        name, _ = QFileDialog.getSaveFileName(self._tabs, tr("Save as"), str(suggestion), kinds)
        if not name:
            return None
        path = Path(os.path.realpath(name))
        if not path.suffix and not path.exists() and not path.with_suffix(".txt").exists():
            return path.with_suffix(".txt")
        return path

    def _can_save(self, document: OpenDocument) -> bool:
        if not self._tabs.holds(document):
            return False
        if document.state is DocumentState.LOADING:
            message = tr("{title} is still loading, so it was not saved.")
        elif document.state is DocumentState.FAILED:
            message = tr("{title} was not loaded, so it was not saved.")
        else:
            return True
        self._notices.post(message.format(title=document.title), "warning", key="not saved")
        return False

    def _write(self, document: OpenDocument, path: Path) -> bool:
        if not self._can_save(document):
            return False
        try:
            document.origin = document.origin.save(document.text(), path)
        except UnencodableError as error:
            if not confirm(
                self._tabs, str(error), tr("UTF-8 can hold every character."), tr("Save as UTF-8")
            ):
                return False
            self.set_format(document, TextFormat(newline=document.origin.text_format.newline))
            return self._write(document, path)
        except TesseraError as error:
            comfort = tr("Nothing on disk was changed, and your text is still here.")
            elsewhere = (tr("Save as…"), partial(self.save_as, document))
            self._notices.post(f"{error} {comfort}", "bad", elsewhere, key=notice_key(document))
            return False
        document.title = path.name
        document.qt.setModified(False)
        self._synchronised(document, path)
        return True

    def _synchronised(self, document: OpenDocument, path: Path) -> None:
        others = [str(other) for other in self.recent() if other != path]
        self._settings.recent = [str(path), *others][:_RECENT_FILES]
        self._notices.withdraw(notice_key(document))
        self._notices.withdraw("not saved")
        document.state_changed.emit()
        self.synchronised.emit(document)
