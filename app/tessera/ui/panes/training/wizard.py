"""The training wizard."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget, QWizard

from tessera.language import tr
from tessera.storage.settings import PaneName
from tessera.training.history import History
from tessera.training.keeping import keep_trained
from tessera.ui.panes.training.corpus_page import CorpusPage
from tessera.ui.panes.training.method_page import MethodPage
from tessera.ui.panes.training.presenting import roomy_size
from tessera.ui.panes.training.result_page import ResultPage
from tessera.ui.panes.training.run_page import RunPage
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.labels import Look, set_look


class TrainingWizard(QWizard):
    # The new tokenizer's name, and the pane that was asked for, if any.
    trained = Signal(str, str)

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._pane: PaneName | None = None
        self._suggested_name = ""
        self._set_up_window()
        self.corpus = CorpusPage(workspace)
        self.method = MethodPage(workspace, self.corpus)
        self.run = RunPage(workspace, self.corpus, self.method)
        self.outcome = ResultPage(workspace, self.run, self._finish_in)
        for page in (self.corpus, self.method, self.run, self.outcome):
            self.addPage(page)
        set_look(self.button(QWizard.WizardButton.FinishButton), "primary")
        self.resize(roomy_size(self))
        self.currentIdChanged.connect(self._suggest_name)
        self.currentIdChanged.connect(self._stress_one_button)

    def done(self, result: int) -> None:
        """Close the wizard. After Finish, that waits until the tokenizer has been kept."""
        history = self.run.history if result else None
        self.run.stop()
        if history:
            self.setEnabled(False)
            self._keep(history)
        else:
            super().done(result)
            self.deleteLater()

    def _set_up_window(self) -> None:
        self.setWindowTitle(tr("Train a tokenizer"))
        self.setWizardStyle(QWizard.WizardStyle.ClassicStyle)
        self.setOption(QWizard.WizardOption.NoBackButtonOnStartPage)
        self.setOption(QWizard.WizardOption.NoCancelButton, False)
        self.setOption(QWizard.WizardOption.NoDefaultButton)  # Return in "Try a word" must not finish
        self.setWindowModality(Qt.WindowModality.ApplicationModal)

    def _stress_one_button(self) -> None:
        """Stress Next, except on the page that also offers Finish."""
        look: Look = "" if self.currentPage() is self.run else "primary"
        set_look(self.button(QWizard.WizardButton.NextButton), look)

    def _suggest_name(self) -> None:
        """Name the tokenizer after the corpus, unless the user has typed a name."""
        if self.outcome.name.text() == self._suggested_name:
            self._suggested_name = self._workspace.services.catalog.free_name(self.corpus.name)
            self.outcome.name.setText(self._suggested_name)

    def _finish_in(self, pane: PaneName) -> None:
        self._pane = pane
        self.accept()

    def _keep(self, history: History) -> None:
        catalog = self._workspace.services.catalog
        name = catalog.free_name(self.outcome.name.text() or self._suggested_name)
        kept = partial(self._put_to_work, name)
        self._workspace.tasks.run(
            self, "keep", lambda _: keep_trained(catalog, name, history), kept, failed=kept
        )

    def _put_to_work(self, name: str, problem: str) -> None:
        if problem:
            comfort = tr("You can use {name} until Tessera closes.").format(name=name)
            self._workspace.tasks.failed.emit(f"{problem} {comfort}")
        self._workspace.library_changed.emit()
        self._workspace.choose_tokenizer(name)
        self.trained.emit(name, self._pane or "")
        self.done(QWizard.DialogCode.Rejected)  # as there is nothing more to keep
