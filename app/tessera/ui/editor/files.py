"""Opening, saving and closing documents."""

import contextlib
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from tessera.documents.origin import Origin
from tessera.documents.reading import DOCUMENT_SUFFIXES, Document, is_imported_format, read_document
from tessera.documents.text_format import TextFormat, UnencodableError
from tessera.errors import TesseraError
from tessera.indexing.search import editor_positions
from tessera.ui.editor.tabs import DocumentTabs
from tessera.ui.jobs import Job
from tessera.ui.manuscript import Manuscript
from tessera.ui.widgets.basics import ask
from tessera.ui.widgets.folders import usual_folder
from tessera.ui.widgets.notices import Notices
from tessera.ui.workspace import Workspace

_RECENT_FILES = 10


class Files(QObject):
    # A document's text and its file now agree: it was opened, reloaded or saved.
    synchronised = Signal(Manuscript)

    def __init__(self, workspace: Workspace, tabs: DocumentTabs, notices: Notices) -> None:
        super().__init__(tabs)
        self._workspace, self._tabs, self._notices = workspace, tabs, notices
        self._settings = workspace.services.settings
        tabs.files_dropped.connect(self.open_all)
        tabs.tabCloseRequested.connect(lambda number: self.close(tabs.documents()[number]))
        tabs.removed.connect(lambda document: notices.withdraw(notice_key(document)))

    def recent(self) -> list[Path]:
        return [Path(name) for name in self._settings.strings("recent")]

    def ask_to_open(self) -> None:
        kinds = self.tr("Documents ({0});;All files (*)").format(
            " ".join(f"*{suffix}" for suffix in DOCUMENT_SUFFIXES)
        )
        names, _ = QFileDialog.getOpenFileNames(
            self._tabs, self.tr("Open"), str(usual_folder(self._settings)), kinds
        )
        self.open_all([Path(name) for name in names])

    def ask_to_open_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(
            self._tabs, self.tr("Open a folder of chapters"), str(usual_folder(self._settings))
        ):
            self.open(Path(name))

    def open_all(self, paths: list[Path]) -> None:
        for path in paths:
            self.open(path)

    def open(self, path: Path, *, cursor: int = 0, encoding: str | None = None, again: bool = False) -> None:
        """A file that is opened `again`, from last time, is not introduced a second time."""
        path = Path(os.path.realpath(path))
        if already := self._tabs.showing(path):
            self._tabs.bring_forward(already)
            if already.origin.imported and not already.unsaved:
                self.reload(already)
            return
        previous = self._tabs.documents()
        document = self._tabs.add(path.name)
        document.origin, document.chosen_encoding = Origin(path), encoding

        def loaded() -> None:
            document.select(cursor, cursor)
            # An untouched blank page or sample has done its job.
            if len(previous) == 1 and previous[0] in self._tabs.documents() and _is_disposable(previous[0]):
                self._tabs.remove(previous[0])

        def failed(problem: str) -> None:
            self._tabs.remove(document)
            self._notices.post(problem)

        self._read(document, path, None, document.load, loaded, failed, quietly=again)

    def reload(self, document: Manuscript, encoding: str | None = None) -> None:
        """Read the file again. Unless the encoding changes, what was in the editor is one undo step away."""

        def failed(problem: str) -> None:
            document.set_progress(None)
            self._notices.post(problem)

        if encoding and document.unsaved:
            question = self.tr("Read {0} again, and lose your unsaved changes?").format(document.title)
            if (
                ask(
                    self._tabs,
                    question,
                    self.tr("To keep them, cancel and save first."),
                    self.tr("Read again"),
                )
                is None
            ):
                return
        if document.origin.path and not document.busy:
            # Undoing past a change of encoding would save the old text in the new one.
            fill = document.load if encoding else document.rewrite
            self._read(document, document.origin.path, encoding, fill, lambda: None, failed)

    def cancel_loading(self) -> None:
        document = self._workspace.document
        if document.origin.path and not (document.origin.digest or document.origin.imported):
            self._tabs.remove(document)
        else:
            self._workspace.jobs.cancel(document, "read")
            document.cancel_bulk()

    def save(self, document: Manuscript) -> bool:
        origin = document.origin
        if origin.path is None or origin.imported:
            return self.save_as(document)
        if origin.changed_on_disk() and not document.busy:
            answer = ask(
                self._tabs,
                self.tr("{0} was changed by another program.").format(document.title),
                self.tr("Saving over it will lose those changes."),
                self.tr("Save as another file…"),
                self.tr("Overwrite"),
            )
            if answer != 1:
                return answer == 0 and self.save_as(document)
        return self._write(document, origin.path)

    def save_as(self, document: Manuscript) -> bool:
        suggestion = document.origin.path or usual_folder(self._settings) / f"{document.title}.txt"
        if document.origin.imported:
            suggestion = suggestion.with_name(f"{suggestion.stem}.md")
        kinds = self.tr("Text or Markdown (*.txt *.md);;All files (*)")
        name, _ = QFileDialog.getSaveFileName(self._tabs, self.tr("Save as"), str(suggestion), kinds)
        if not name:
            return False
        path = Path(os.path.realpath(name))
        if not path.suffix and not path.exists() and not path.with_suffix(".txt").exists():
            path = path.with_suffix(".txt")
        if is_imported_format(path) or (document.origin.imported and path == document.origin.path):
            self._notices.post(
                self.tr(
                    "Tessera saves plain text, so {0} was not written. Choose a name that ends "
                    "in .txt or .md."
                ).format(path.name)
            )
            return False
        if self._tabs.showing(path) not in (None, document):
            self._notices.post(
                self.tr("{0} is open in another tab. Close it, or choose another name.").format(path.name)
            )
            return False
        return self._write(document, path)

    def set_format(self, document: Manuscript, text_format: TextFormat) -> None:
        document.origin, document.chosen_encoding = document.origin.reformatted(text_format), None
        document.qt.setModified(True)
        document.state_changed.emit()

    def close(self, document: Manuscript) -> None:
        if self.settle(document):
            self._tabs.remove(document)

    def settle(self, document: Manuscript) -> bool:
        """Offer to save unsaved work. False if the user would rather keep the document open."""
        if not document.unsaved:
            return True
        self._tabs.bring_forward(document)
        question = (
            self.tr("Save your changes to {0} in a new file?")
            if document.origin.imported
            else self.tr("Save the changes to {0}?")
        )
        answer = ask(
            self._tabs,
            question.format(document.title),
            self.tr("Otherwise they will be lost."),
            self.tr("Save"),
            self.tr("Don’t save"),
        )
        return answer == 1 or (answer == 0 and self.save(document))

    def _read(
        self,
        document: Manuscript,
        path: Path,
        encoding: str | None,
        fill: Callable[[str, Callable[[], None]], None],
        done: Callable[[], None],
        failed: Callable[[str], None],
        *,
        quietly: bool = False,
    ) -> None:
        remembered = document.chosen_encoding

        def work(job: Job) -> Document:
            """An earlier choice replaces only a guess: another program may since have converted the file."""
            read = read_document(path, encoding=encoding, progress=job.report)
            if remembered and read.origin.text_format.guessed:
                with contextlib.suppress(TesseraError):
                    return read_document(path, encoding=remembered)
            return read

        def filled(read: Document) -> None:
            document.origin = read.origin
            document.chosen_encoding = encoding or remembered
            document.qt.setModified(False)
            self._synchronised(document, path)
            done()
            starts = editor_positions(read.text, [start for _, start in read.files])
            document.set_files([(title, start) for (title, _), start in zip(read.files, starts, strict=True)])
            if read.skipped or not quietly:
                self._introduce(document, read)

        document.set_progress(0)
        self._workspace.jobs.run(
            document,
            "read",
            work,
            lambda read: fill(read.text, partial(filled, read)),
            failed=failed,
            progress=document.set_progress,
        )

    def _introduce(self, document: Manuscript, read: Document) -> None:
        if read.origin.imported:
            text = self.tr("{0} itself is never changed: Save makes a new file.").format(document.title)
        elif read.origin.text_format.guessed:
            text = self.tr(
                "{0} does not say how it is encoded, so Tessera guessed {1}. If letters look "
                "wrong, click the encoding at the bottom right."
            ).format(document.title, read.origin.text_format.encoding_name)
        else:
            return
        if read.left_out:
            text += " " + self.tr("Left out: {0}.").format(", ".join(read.left_out))
        if read.skipped:
            text += " " + self.tr("Files skipped: {0}. {1}").format(
                len(read.skipped), " ".join(read.skipped[:3])
            )
        self._notices.post(text, "warning" if read.skipped else "info", key=notice_key(document))

    def _write(self, document: Manuscript, path: Path) -> bool:
        if document.busy:
            self._notices.post(
                self.tr("{0} is still loading, so it was not saved.").format(document.title), "warning"
            )
            return False
        try:
            document.origin = document.origin.save(document.text(), path)
        except UnencodableError as error:
            if (
                ask(
                    self._tabs,
                    str(error),
                    self.tr("UTF-8 can hold every character."),
                    self.tr("Save as UTF-8"),
                )
                is None
            ):
                return False
            self.set_format(document, TextFormat(newline=document.origin.text_format.newline))
            return self._write(document, path)
        except TesseraError as error:
            text = self.tr("{0} Nothing on disk was changed, and your text is still here.").format(error)
            elsewhere = (self.tr("Save as…"), partial(self.save_as, document))
            self._notices.post(text, "bad", elsewhere, key=notice_key(document))
            return False
        document.title = path.name
        document.qt.setModified(False)
        self._synchronised(document, path)
        return True

    def _synchronised(self, document: Manuscript, path: Path) -> None:
        others = [str(other) for other in self.recent() if other != path]
        self._settings.set("recent", [str(path), *others][:_RECENT_FILES])
        self._notices.withdraw(notice_key(document))
        document.state_changed.emit()
        self.synchronised.emit(document)


def notice_key(document: Manuscript) -> str:
    """A document has one notice at a time, which goes when the document does."""
    return f"document {id(document)}"


def _is_disposable(document: Manuscript) -> bool:
    return document.origin.path is None and not document.qt.isModified()
