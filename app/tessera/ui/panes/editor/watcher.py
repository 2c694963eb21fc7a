"""Notices when another program changes an open file."""

from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, QTimer

from tessera.documents.origin import Origin
from tessera.language import tr
from tessera.ui.panes.editor.files import Files
from tessera.ui.panes.editor.tabs import DocumentTabs, notice_key
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.state.tasks import Task, Tasks
from tessera.ui.widgets.notices import Notices

_Stamp = tuple[int, ...]
_INTERVAL_MS = 1000


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return ()
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


class Watcher(QObject):
    """It polls, because change events miss network shares and files that are replaced by renaming."""

    def __init__(self, tasks: Tasks, tabs: DocumentTabs, files: Files, notices: Notices) -> None:
        super().__init__(tabs)
        self._tasks, self._tabs, self._files, self._notices = tasks, tabs, files, notices
        self._stamps: dict[OpenDocument, _Stamp] = {}
        # For a document whose file has gone: the revision that the file held.
        self._saved_at: WeakKeyDictionary[OpenDocument, int] = WeakKeyDictionary()
        self._looking = False
        timer = QTimer(self, interval=_INTERVAL_MS)
        timer.timeout.connect(self.look)
        timer.start()
        tabs.removed.connect(lambda document: self._stamps.pop(document, None))

    def look(self) -> None:
        watched = [
            (document, document.origin, document.origin.path, self._stamps.get(document))
            for document in self._tabs.documents()
            if document.origin.path and document.ready
        ]

        def work(_: Task) -> list[tuple[OpenDocument, Origin, _Stamp, str | None]]:
            return [
                (document, origin, stamp, None if origin.imported else origin.digest_on_disk())
                for document, origin, path, seen in watched
                if (stamp := _stamp(path)) != seen
            ]

        if watched and not self._looking:
            self._looking = True
            self._tasks.run(self, "watch", work, self._compare)

    def _compare(self, touched: list[tuple[OpenDocument, Origin, _Stamp, str | None]]) -> None:
        self._looking = False
        for document, origin, stamp, digest in touched:
            if self._tabs.holds(document) and document.origin is origin and document.ready:
                before, self._stamps[document] = self._stamps.get(document), stamp
                if origin.imported:
                    if before is not None and stamp:
                        self._offer_new_version(document)
                elif digest != origin.digest:
                    self._report(document, gone=digest is None)
                elif before == ():  # it is back, unchanged
                    self._notices.withdraw(notice_key(document))
                    if self._saved_at.pop(document, None) == document.revision:
                        document.qt.setModified(False)

    def _offer_new_version(self, document: OpenDocument) -> None:
        text = tr("{0} was changed by another program.").format(document.title)
        self._notices.post(
            text,
            "info",
            (tr("Read it again"), partial(self._files.reload, document)),
            key=notice_key(document),
        )

    def _report(self, document: OpenDocument, *, gone: bool) -> None:
        key = notice_key(document)
        if gone:
            if not document.qt.isModified():
                self._saved_at[document] = document.revision
            document.qt.setModified(True)
            text = tr("{0} was moved or deleted. Save it to keep your text.").format(document.title)
            self._notices.post(text, "warning", (tr("Save"), partial(self._files.save, document)), key=key)
        elif document.qt.isModified():
            text = tr("{0} was changed by another program, and you have unsaved changes.").format(
                document.title
            )
            theirs = (tr("Load their version"), partial(self._files.reload, document))
            self._notices.post(text, "warning", theirs, (tr("Keep mine"), lambda: None), key=key)
        else:
            text = tr(
                "{0} was changed by another program and has been reloaded. Undo brings back the earlier text."
            )
            self._files.reload(document, announcement=text.format(document.title))
