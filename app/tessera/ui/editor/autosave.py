"""Keeps a copy of unsaved work, and brings back what a program that died left behind."""

import contextlib
import os
import shutil
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject

from tessera.documents.recovery import Draft, read_draft, write_draft
from tessera.errors import TesseraError
from tessera.ui.editor.tabs import DocumentTabs
from tessera.ui.jobs import Job
from tessera.ui.manuscript import Manuscript
from tessera.ui.widgets.basics import later
from tessera.ui.widgets.notices import Notices
from tessera.ui.workspace import Workspace

_DELAY_MS = 700
_UNITS_PER_EXTRA_MS = 5_000  # a larger text is copied less often: every 9 s at 40 MB


def _lock_for(folder: Path) -> QLockFile:
    lock = QLockFile(f"{folder}.lock")
    lock.setStaleLockTime(0)  # stale only when its process is gone, however old
    return lock


class Autosave(QObject):
    """Each running copy locks its own folder. A folder with no live lock holds work to recover."""

    def __init__(self, workspace: Workspace, tabs: DocumentTabs, notices: Notices) -> None:
        super().__init__(tabs)
        self._jobs, self._tabs, self._notices = workspace.jobs, tabs, notices
        self._root = workspace.services.home / "recovery"
        self._folder = self._root / os.urandom(8).hex()
        self._lock = _lock_for(self._folder)
        self._paths: dict[Manuscript, Path] = {}
        self._written: dict[Manuscript, object] = {}
        self._warned = self.another_copy_runs = False
        self._timer = later(self, _DELAY_MS, self.write_pending)
        with contextlib.suppress(OSError):
            self._root.mkdir(parents=True, exist_ok=True)
            if self._lock.tryLock(0):
                self._folder.mkdir(mode=0o700)
        if not os.path.isdir(self._folder):
            self._warn(self.tr("Tessera cannot write to {0}.").format(workspace.services.home))
        tabs.added.connect(self._follow)
        tabs.removed.connect(self._discard)

    def recover(self) -> None:
        titles = []
        for folder in self._abandoned_folders():
            for path in sorted(folder.glob("*.json")):
                try:
                    draft = read_draft(path)
                    kept = path.replace(self._folder / path.name)
                except (TesseraError, OSError) as error:
                    self._notices.post(str(error), "warning")
                else:
                    self._reopen(draft, kept)
                    titles.append(draft.title)
            with contextlib.suppress(OSError):
                for leftover in folder.glob("*.tmp"):
                    leftover.unlink()
                folder.rmdir()
        if titles:
            text = self.tr("Tessera did not close normally. Your unsaved work is back: {0}.")
            self._notices.post(text.format(", ".join(titles)), "info")

    def write_pending(self, *, now: bool = False) -> None:
        """`now` writes on this thread, for when the program may be about to die."""
        for document in self._tabs.documents():
            state = (document.revision, document.origin)
            if document.busy or not document.unsaved or (self._written.get(document) == state and not now):
                continue
            self._written[document] = state
            path = self._paths.setdefault(
                document, self._folder / f"{time.time_ns()}-{len(self._paths)}.json"
            )
            files = tuple(document.file_starts())
            draft = Draft(document.title, "", document.origin, document.selection[1], files)
            write = partial(_write, path, draft, document.snapshot())
            if now:
                with contextlib.suppress(TesseraError):
                    write(None)
            elif self._lock.isLocked():
                self._jobs.run(self, path.name, write, failed=self._warn)

    def finish(self) -> None:
        """After a normal close, when the user has saved or given up each change."""
        self._timer.stop()
        shutil.rmtree(self._folder, ignore_errors=True)
        self._lock.unlock()

    def _abandoned_folders(self) -> Iterator[Path]:
        for folder in sorted(self._root.glob("*")) if self._lock.isLocked() else ():
            if not folder.is_dir() or folder == self._folder:
                continue
            if (lock := _lock_for(folder)).tryLock(0):
                yield folder
                lock.unlock()
            else:
                self.another_copy_runs = True

    def _reopen(self, draft: Draft, path: Path) -> None:
        document = self._tabs.add(draft.title)
        document.origin = draft.origin

        def loaded() -> None:
            document.qt.setModified(True)
            document.select(draft.cursor, draft.cursor)
            document.set_files(draft.files)
            self._paths[document] = path

        document.load(draft.text, loaded)

    def _follow(self, document: Manuscript) -> None:
        document.edited.connect(partial(self._schedule, document))
        document.state_changed.connect(partial(self._schedule, document))

    def _schedule(self, document: Manuscript) -> None:
        if not document.unsaved and not document.busy:
            self._discard(document)
        elif not self._timer.isActive():  # not postponed, or steady typing would never be copied
            self._timer.start(_DELAY_MS + document.length // _UNITS_PER_EXTRA_MS)

    def _discard(self, document: Manuscript) -> None:
        self._written.pop(document, None)
        if path := self._paths.pop(document, None):
            # Under the same name as the write, so that it runs after one that is under way.
            self._jobs.run(self, path.name, partial(_delete, path))

    def _warn(self, problem: str) -> None:
        if not self._warned:
            self._warned = True
            text = self.tr("{0} Settings and recovery copies cannot be saved; everything else works.")
            self._notices.post(text.format(problem), "warning")


def _write(path: Path, draft: Draft, text: Callable[[], str], _: Job | None) -> None:
    write_draft(path, draft._replace(text=text()))


def _delete(path: Path, _: Job) -> None:
    with contextlib.suppress(OSError):
        path.unlink()
