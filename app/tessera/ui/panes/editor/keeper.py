"""Keeps what belongs to a document but is not in its file: its job, its ticks and its corrections."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject

from tessera.errors import TesseraError
from tessera.storage.jobs import DocumentJob
from tessera.ui.panes.editor.tabs import DocumentTabs
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.timers import later

_DELAY_MS = 600


class Keeper(QObject):
    """They are stored by the document's path, so an untitled one's only once it is saved."""

    def __init__(self, workspace: Workspace, tabs: DocumentTabs) -> None:
        super().__init__(tabs)
        self._services = workspace.services
        self._report = workspace.tasks.failed.emit
        self._changed: set[OpenDocument] = set()
        self._has_reported = False
        self._timer = later(self, _DELAY_MS, self.store_pending)
        tabs.added.connect(self._follow)
        tabs.removed.connect(self.store_pending)

    def restore(self, document: OpenDocument) -> None:
        path = document.origin.path
        if path is None:
            return
        document.corrections = self._services.corrections.of(path)
        if kept := self._services.jobs.of_document(path):
            document.done = frozenset(kept.done)
            document.set_plan(replace(document.plan.with_job(kept.job), unticked=frozenset(kept.unticked)))
        self._changed.discard(document)

    def store_soon(self, document: OpenDocument) -> None:
        self._changed.add(document)
        self._timer.start()

    def store_pending(self) -> None:
        self._timer.stop()
        while self._changed:
            try:
                self._store(self._changed.pop())
            except TesseraError as error:
                if not self._has_reported:  # or each key typed in the job would bring the notice back
                    self._report(str(error))
                self._has_reported = True

    def _follow(self, document: OpenDocument) -> None:
        for signal in (document.plan_changed, document.done_changed, document.corrected):
            signal.connect(partial(self.store_soon, document))

    def _store(self, document: OpenDocument) -> None:
        path = document.origin.path
        if path is None:
            return
        if self._services.corrections.of(path) != document.corrections:
            self._services.corrections.store(path, document.corrections)
        jobs = self._services.jobs
        before = jobs.of_document(path) or DocumentJob(str(path), jobs.default())
        unticked = document.plan.unticked
        if document.unsaved:  # the file still has the titles that an edit has taken away
            unticked |= set(before.unticked) - {section.key for section in document.sections}
        now = DocumentJob(str(path), document.plan.job, tuple(sorted(unticked)), tuple(sorted(document.done)))
        if now != before:
            jobs.set_of_document(now)
