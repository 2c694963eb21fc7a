"""The menu that saves a job by name, and uses one again."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QInputDialog, QMenu, QPushButton

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.storage.jobs import Job
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.labels import without_mnemonics
from tessera.ui.widgets.questions import confirm


class SavedJobsButton(QPushButton):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Saved jobs"))
        self._workspace = workspace
        self._jobs = workspace.services.jobs
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)

    def _fill(self) -> None:
        menu = self._menu
        menu.clear()
        named = dict(sorted(self._jobs.named().items(), key=lambda item: item[0].casefold()))
        for name, job in named.items():
            menu.addAction(without_mnemonics(name), partial(self._use, job))
        menu.addSeparator()
        menu.addAction(tr("Save This Job As…"), self._save)
        menu.addAction(tr("Start New Documents with This Job"), self._make_default)
        if named:
            deleting = menu.addMenu(tr("Delete"))
            for name in named:
                deleting.addAction(without_mnemonics(name), partial(self._delete, name))

    def _use(self, job: Job) -> None:
        document = self._workspace.document
        document.set_plan(document.plan.with_job(job))

    def _save(self) -> None:
        job = self._workspace.document.plan.job
        typed, accepted = QInputDialog.getText(self, tr("Save this job"), tr("Name"))
        name = typed.strip()
        if not (accepted and name):
            return
        question = tr("Replace the saved job {name}?").format(name=name)
        if name not in self._jobs.named() or confirm(
            self, question, tr("It cannot be brought back."), tr("Replace")
        ):
            self._store(
                partial(self._jobs.set_named, name, job), tr("Saved the job as {name}.").format(name=name)
            )

    def _make_default(self) -> None:
        store = partial(self._jobs.set_default, self._workspace.document.plan.job)
        self._store(store, tr("New documents will start with this job."))

    def _delete(self, name: str) -> None:
        question = tr("Delete the saved job {name}?").format(name=name)
        if confirm(self, question, tr("Documents that use it keep their own copy."), tr("Delete")):
            self._store(partial(self._jobs.set_named, name, None), tr("Deleted {name}.").format(name=name))

    def _store(self, write: Callable[[], None], success: str) -> None:
        try:
            write()
        except TesseraError as error:
            self._workspace.tasks.failed.emit(str(error))
        else:
            self._workspace.announced.emit(success)
