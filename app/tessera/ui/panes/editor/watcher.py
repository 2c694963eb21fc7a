"""Notices when another program changes an open file."""

from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, QTimer

from tessera.documents.origin import Origin
from tessera.language import tr
from tessera.ui.panes.editor.files import Files
from tessera.ui.panes.editor.tabs import DocumentTabs, notice_key
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.state.tasks import Tasks
from tessera.ui.widgets.notices import Notices

# What the file system says of a file. It changes whenever the file may have.
_Stamp = tuple[int, ...]
_MISSING: _Stamp = ()
_INTERVAL_MS = 1000


class _Watched(NamedTuple):
    document: OpenDocument
    origin: Origin
    path: Path
    last_stamp: _Stamp | None


class _Touched(NamedTuple):
    document: OpenDocument
    origin: Origin
    stamp: _Stamp
    # None for a file that has gone, and for one that was imported.
    digest: str | None


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return _MISSING
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


def _find_touched(watched: list[_Watched]) -> list[_Touched]:
    """The files whose stamps have changed. This reads the disk, so it runs on a worker."""
    touched = []
    for file in watched:
        stamp = _stamp(file.path)
        if stamp != file.last_stamp:
            digest = None if file.origin.imported else file.origin.digest_on_disk()
            touched.append(_Touched(file.document, file.origin, stamp, digest))
    return touched


class Watcher(QObject):
    """Polls the open files, as change events miss network shares and files that are replaced by renaming."""

    def __init__(self, tasks: Tasks, tabs: DocumentTabs, files: Files, notices: Notices) -> None:
        super().__init__(tabs)
        self._tasks = tasks
        self._tabs = tabs
        self._files = files
        self._notices = notices
        self._stamps: dict[OpenDocument, _Stamp] = {}
        # For a document whose file has gone: the revision that the file held.
        self._saved_at: WeakKeyDictionary[OpenDocument, int] = WeakKeyDictionary()
        self._looking = False
        timer = QTimer(self, interval=_INTERVAL_MS)
        timer.timeout.connect(self.look)
        timer.start()
        tabs.removed.connect(self._forget)

    def look(self) -> None:
        watched = [
            _Watched(document, document.origin, document.origin.path, self._stamps.get(document))
            for document in self._tabs.documents()
            if document.origin.path and document.ready
        ]
        if watched and not self._looking:
            self._looking = True
            self._tasks.run(self, "watch", lambda _: _find_touched(watched), self._finish_looking)

    def _forget(self, document: OpenDocument) -> None:
        self._stamps.pop(document, None)

    def _finish_looking(self, touched: list[_Touched]) -> None:
        self._looking = False
        for file in touched:
            document = file.document
            # It may have been closed, saved or reloaded while the worker looked.
            if self._tabs.holds(document) and document.origin is file.origin and document.ready:
                self._follow(file)

    def _follow(self, file: _Touched) -> None:
        document = file.document
        before = self._stamps.get(document)
        self._stamps[document] = file.stamp
        if file.origin.imported:
            if before is not None and file.stamp != _MISSING:
                self._offer_new_version(document)
        elif file.digest == file.origin.digest:
            if before == _MISSING:
                self._welcome_back(document)
        elif file.digest is None:
            self._report_gone(document)
        elif document.qt.isModified():
            self._ask_whose_version(document)
        else:
            self._reload(document)

    def _offer_new_version(self, document: OpenDocument) -> None:
        text = tr("{title} was changed by another program.").format(title=document.title)
        read_again = (tr("Read it again"), partial(self._files.reload, document))
        self._notices.post(text, "info", read_again, key=notice_key(document))

    def _report_gone(self, document: OpenDocument) -> None:
        if not document.qt.isModified():
            self._saved_at[document] = document.revision
        document.qt.setModified(True)
        text = tr("{title} was moved or deleted. Save it to keep your text.").format(title=document.title)
        save = (tr("Save"), partial(self._files.save, document))
        self._notices.post(text, "warning", save, key=notice_key(document))

    def _welcome_back(self, document: OpenDocument) -> None:
        """Undo `_report_gone`, for a file that has come back unchanged."""
        self._notices.withdraw(notice_key(document))
        if self._saved_at.pop(document, None) == document.revision:
            document.qt.setModified(False)

    def _ask_whose_version(self, document: OpenDocument) -> None:
        text = tr("{title} was changed by another program, and you have unsaved changes.")
        theirs = (tr("Load their version"), partial(self._files.reload, document))
        mine = (tr("Keep mine"), lambda: None)
        self._notices.post(
            text.format(title=document.title), "warning", theirs, mine, key=notice_key(document)
        )

    def _reload(self, document: OpenDocument) -> None:
        text = tr(
            "{title} was changed by another program and has been reloaded. Undo brings back the earlier text."
        )
        self._files.reload(document, announcement=text.format(title=document.title))
