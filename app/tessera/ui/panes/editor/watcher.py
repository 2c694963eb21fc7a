"""Notices when another program changes an open file, folder or project."""

import time
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, QTimer

from tessera.documents.origin import Origin
from tessera.documents.stamps import MISSING, Stamp, stamp_of
from tessera.language import tr
from tessera.ui.panes.editor.files import Files
from tessera.ui.panes.editor.saver import Saver
from tessera.ui.panes.editor.tabs import DocumentTabs
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.state.tasks import Tasks
from tessera.ui.widgets.notices import Notices

_INTERVAL_MS = 1000
# Where looking takes more than this share of the time, as in a huge folder, it is done less often.
_MOST_BUSY = 0.05
_LONGEST_INTERVAL_MS = 5000


class _Watched(NamedTuple):
    document: OpenDocument
    origin: Origin
    path: Path
    # The stamp that has been dealt with, and the one that the last look found.
    known_stamp: Stamp | None
    last_stamp: Stamp | None


class _Seen(NamedTuple):
    watched: _Watched
    stamp: Stamp
    # It is new, and has held since the last look: whoever was writing seems to have finished.
    has_settled: bool
    # None for a file that has gone, and for one that was imported.
    digest: str | None = None


def _look_at(file: _Watched) -> _Seen:
    """This reads the disk, so it runs on a worker."""
    stamp = stamp_of(file.path)
    if stamp == file.known_stamp or stamp != file.last_stamp:
        return _Seen(file, stamp, has_settled=False)
    return _Seen(
        file, stamp, has_settled=True, digest=None if file.origin.imported else file.origin.digest_on_disk()
    )


class Watcher(QObject):
    """Polls the open files, as change events miss network shares and files that are replaced by renaming."""

    def __init__(
        self, tasks: Tasks, tabs: DocumentTabs, files: Files, saver: Saver, notices: Notices
    ) -> None:
        super().__init__(tabs)
        self._tasks = tasks
        self._tabs = tabs
        self._files = files
        self._saver = saver
        self._notices = notices
        self._known: dict[OpenDocument, Stamp | None] = {}
        self._last_seen: dict[OpenDocument, Stamp] = {}
        # For a document whose file has gone: the revision that the file held.
        self._saved_at: WeakKeyDictionary[OpenDocument, int] = WeakKeyDictionary()
        self._looking = False
        self._look_began = 0.0
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self.look)
        self._timer.start()
        tabs.removed.connect(self._forget)
        files.synchronised.connect(self._start_afresh)

    def look(self) -> None:
        watched = [
            _Watched(
                document,
                document.origin,
                document.origin.path,
                self._known.get(document),
                self._last_seen.get(document),
            )
            for document in self._tabs.documents()
            if document.origin.path and document.ready
        ]
        if watched and not self._looking:
            self._looking = True
            self._look_began = time.monotonic()
            self._tasks.run(
                self, "watch", lambda _: [_look_at(file) for file in watched], self._finish_looking
            )

    def _start_afresh(self, document: OpenDocument) -> None:
        self._known[document] = document.origin.stamp

    def _forget(self, document: OpenDocument) -> None:
        self._known.pop(document, None)
        self._last_seen.pop(document, None)

    def _finish_looking(self, seen: list[_Seen]) -> None:
        self._looking = False
        took_ms = 1000 * (time.monotonic() - self._look_began)
        self._timer.setInterval(min(max(_INTERVAL_MS, int(took_ms / _MOST_BUSY)), _LONGEST_INTERVAL_MS))
        for file in seen:
            document = file.watched.document
            # It may have been closed, saved or reloaded while the worker looked.
            if self._tabs.holds(document) and document.origin is file.watched.origin and document.ready:
                self._last_seen[document] = file.stamp
                if file.has_settled:
                    self._known[document] = file.stamp
                    self._follow(file)

    def _follow(self, file: _Seen) -> None:
        document, origin, path, stamp_before, _ = file.watched
        if origin.imported:
            if stamp_before is not None and file.stamp not in (MISSING, origin.stamp):
                self._take_new_version(document, path)
        elif file.digest == origin.digest:
            if stamp_before == MISSING:
                self._welcome_back(document)
        elif file.digest is None:
            self._report_gone(document)
        else:
            self._take_new_version(document, path)

    def _take_new_version(self, document: OpenDocument, path: Path) -> None:
        if self._saved_at.pop(document, None) == document.revision:
            document.qt.setModified(False)
        if document.qt.isModified():
            self._ask_whose_version(document)
        else:
            self._files.follow(document, path)

    def _report_gone(self, document: OpenDocument) -> None:
        if not document.qt.isModified():
            self._saved_at[document] = document.revision
        document.qt.setModified(True)
        text = tr("{title} was moved or deleted. Save it to keep your text.").format(title=document.title)
        save = (tr("Save"), partial(self._saver.save, document))
        self._notices.post_for(document, text, "warning", save)

    def _welcome_back(self, document: OpenDocument) -> None:
        """Undo `_report_gone`, for a file that has come back unchanged."""
        self._notices.withdraw_for(document)
        if self._saved_at.pop(document, None) == document.revision:
            document.qt.setModified(False)

    def _ask_whose_version(self, document: OpenDocument) -> None:
        text = tr("{title} was changed by another program, and you have unsaved changes.")
        theirs = (tr("Load their version"), partial(self._files.reload, document))
        mine = (tr("Keep mine"), lambda: None)
        self._notices.post_for(document, text.format(title=document.title), "warning", theirs, mine)
