"""Add, rename and remove the user's own tokenizers."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QFileDialog, QInputDialog, QWidget

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.tokenizing.patterns import PATTERNS
from tessera.tokenizing.tokenizer_files import PatternNeededError, read_tokenizer_file
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import button, column, confirm, label, row, show_text
from tessera.ui.widgets.folders import usual_folder
from tessera.ui.widgets.tables import Cell, RecordModel, Table

_UNTELLING_NAMES = {"tokenizer", "vocab", "tekken", "spiece", "sentencepiece"}


class LibraryDialog(QDialog):
    reopen_requested = Signal(str)

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._catalog = workspace, workspace.services.catalog
        self._start = str(usual_folder(workspace.services.settings))
        self.setWindowTitle(tr("Your tokenizers"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.model = RecordModel([tr("Name"), tr("From")], (), self)
        self.table = Table(tr("Your tokenizers"), self.model)
        self.message = label(wrap=True)
        self._for_any = [
            button(tr("Use"), self._use),
            button(tr("Rename…"), self._rename),
            button(tr("Remove…"), self._remove),
        ]
        self._reopen = button(tr("Replay training"), lambda: self.reopen_requested.emit(self._current()))
        adding = [
            button(tr("Add a file…"), self.add_file, "primary"),
            button(tr("Add a model folder…"), self._add_folder),
        ]
        note = tr(
            "Tessera reads tokenizer.json, SentencePiece .model, .tiktoken, tekken.json and BERT’s "
            "vocab.txt, and keeps its own copy."
        )
        self.setLayout(
            column(
                label(note, "muted", wrap=True),
                row((self.table, 1), column(*self._for_any, self._reopen, None)),
                self.message,
                row(*adding, None, button(tr("Close"), self.accept)),
                margin=14,
            )
        )
        self.message.hide()
        self.resize(620, 380)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        workspace.library_changed.connect(self._fill)
        self._fill()

    def add_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, tr("Add a tokenizer file"), self._start)
        if name:
            self._add(Path(name))

    def _add_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, tr("Add a model folder"), self._start):
            self._add(Path(name))

    def _add(self, path: Path, pattern: str = "") -> None:
        stem = path.name.split(".")[0]
        name = self._catalog.free_name(
            path.name if path.is_dir() else path.parent.name if stem in _UNTELLING_NAMES else path.stem
        )

        def work(_: Task) -> int | None:
            try:
                return self._catalog.add(name, read_tokenizer_file(path, pattern)).size
            except PatternNeededError:
                return None

        def done(size: int | None) -> None:
            if size is None:
                self._ask_for_pattern(path)
                return
            self._workspace.library_changed.emit()
            self._workspace.choose_tokenizer(name)
            self.table.show_row([key for key, _ in self.model.rows].index(name))
            show_text(
                self.message,
                tr("Added {0}, with {1:,} entries. It is now in use.").format(name, size),
                "good",
            )

        show_text(self.message, tr("Reading {0}…").format(path.name), "info")
        self._workspace.tasks.run(
            self, f"add {path}", work, done, failed=partial(show_text, self.message, look="bad")
        )

    def _ask_for_pattern(self, path: Path) -> None:
        self.message.hide()
        question = tr(
            "This file lists tokens, but not how text is split first.\nChoose its family, or paste "
            "the regular expression from its maker."
        )
        pattern, accepted = QInputDialog.getItem(self, tr("Splitting pattern"), question, list(PATTERNS))
        if accepted and pattern:
            self._add(path, pattern)

    def _current(self) -> str:
        return next((self.model.rows[place][0] for place in self.table.selected_rows()), "")

    def _fill(self) -> None:
        stored = self._catalog.stored()
        self.model.set_rows(
            [(name, [Cell(name), Cell(origin)]) for name, origin in self._catalog.entries() if name in stored]
        )
        if stored and not self._current():
            self.table.show_row(0)
        self._enable()

    def _enable(self) -> None:
        stored = self._catalog.stored().get(self._current())
        for each in self._for_any:
            each.setEnabled(stored is not None)
        self._reopen.setEnabled(bool(stored and stored.trained))

    def _use(self) -> None:
        self._workspace.choose_tokenizer(self._current())
        self.accept()

    def _rename(self) -> None:
        name = self._current()
        new_name, accepted = QInputDialog.getText(self, tr("Rename"), tr("New name"), text=name)
        if accepted:
            self._change(partial(self._catalog.rename, name, new_name.strip()), name, new_name.strip())

    def _remove(self) -> None:
        name = self._current()
        if confirm(
            self,
            tr("Remove {0}?").format(name),
            tr("Tessera’s copy is deleted for good."),
            tr("Remove"),
        ):
            self._change(partial(self._catalog.remove, name), name, self._workspace.model.tokenizer)

    def _change(self, change: "partial[None]", name: str, successor: str) -> None:
        try:
            change()
        except TesseraError as error:
            show_text(self.message, str(error), "bad")
            return
        self.message.hide()
        self._workspace.library_changed.emit()
        if self._workspace.tokenizer_name == name:
            self._workspace.choose_tokenizer(successor)
