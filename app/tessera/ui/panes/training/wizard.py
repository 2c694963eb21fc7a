"""The training wizard."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget, QWizard

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.tokenizing.library import HISTORY
from tessera.tokenizing.tokenizer_files import TokenizerFile, load_tokenizer_file
from tessera.training.export import tokenizer_json
from tessera.training.history import History
from tessera.ui.panes.training.corpus_page import CorpusPage
from tessera.ui.panes.training.method_page import MethodPage
from tessera.ui.panes.training.result_page import ResultPage
from tessera.ui.panes.training.run_page import RunPage
from tessera.ui.panes.training.viewer import roomy_size
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import set_look


class TrainingWizard(QWizard):
    # The new tokenizer's name, and the pane that was asked for, if any.
    trained = Signal(str, str)

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._pane = ""
        self._suggested_name = ""
        self.setWindowTitle(tr("Train a tokenizer"))
        self.setWizardStyle(QWizard.WizardStyle.ClassicStyle)
        self.setOption(QWizard.WizardOption.NoBackButtonOnStartPage)
        self.setOption(QWizard.WizardOption.NoCancelButton, False)
        self.setOption(QWizard.WizardOption.NoDefaultButton)  # Return in "Try a word" must not finish
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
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
        history = self.run.history if result else None
        self.run.stop()
        if history:
            self.setEnabled(False)
            self._keep(history)
        else:
            super().done(result)
            self.deleteLater()

    def _stress_one_button(self) -> None:
        set_look(
            self.button(QWizard.WizardButton.NextButton), "" if self.currentPage() is self.run else "primary"
        )

    def _suggest_name(self) -> None:
        if self.outcome.name.text() == self._suggested_name:
            self._suggested_name = self._workspace.services.catalog.free_name(self.corpus.name)
            self.outcome.name.setText(self._suggested_name)

    def _finish_in(self, pane: str) -> None:
        self._pane = pane
        self.accept()

    def _keep(self, history: History) -> None:
        workspace, catalog = self._workspace, self._workspace.services.catalog
        name = catalog.free_name(self.outcome.name.text() or self._suggested_name)

        def work(_: Task) -> str:
            file = TokenizerFile("tokenizer.json", tokenizer_json(history))
            try:
                catalog.add(name, file, {HISTORY: history.to_json()})
            except TesseraError as error:
                catalog.keep_for_now(load_tokenizer_file(name, file))
                return str(error)
            return ""

        def kept(problem: str) -> None:
            if problem:
                workspace.tasks.failed.emit(
                    tr("{0} You can use {1} until Tessera closes.").format(problem, name)
                )
            workspace.library_changed.emit()
            workspace.choose_tokenizer(name)
            self.trained.emit(name, self._pane)
            self.done(0)

        workspace.tasks.run(self, "keep", work, kept, failed=kept)
