"""Add, rename and remove the user's own tokenizers."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QFileDialog, QInputDialog, QWidget

from tessera.errors import TesseraError
from tessera.language import tr, tr_plural
from tessera.tokenizing.file_names import name_after
from tessera.tokenizing.patterns import PATTERNS
from tessera.tokenizing.tokenizer_files import PatternNeededError, read_tokenizer_file
from tessera.ui.panes.library.model_tokenizer_form import ModelTokenizerForm
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.folders import usual_folder
from tessera.ui.widgets.labels import label, show_text
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.questions import confirm
from tessera.ui.widgets.tables import Cell, RecordModel, Table


class LibraryDialog(QDialog):
    reopen_requested = Signal(str)

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._catalog = workspace.services.catalog
        self._start_folder = str(usual_folder(workspace.services.settings))
        self.setWindowTitle(tr("Your tokenizers"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.model = RecordModel([tr("Name"), tr("From")], (), self)
        self.table = Table(tr("Your tokenizers"), self.model)
        self.message = label(wrap=True)
        self.for_models = ModelTokenizerForm(workspace)
        self._model_tokenizer = workspace.model.tokenizer
        self._selection_buttons = [
            button(tr("Use"), self._use),
            button(tr("Rename…"), self._rename),
            button(tr("Remove…"), self._remove),
        ]
        self._replay_button = button(tr("Replay training"), self._replay)
        self._lay_out()
        self.message.hide()
        self.resize(620, 520)
        self.table.selectionModel().selectionChanged.connect(self._enable_buttons)
        self.table.activated.connect(self._use)
        self.for_models.changed.connect(self._follow_model)
        self.for_models.failed.connect(self._show_problem)
        workspace.library_changed.connect(self._fill)
        self._fill()

    def add_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, tr("Add a tokenizer file"), self._start_folder)
        if name:
            self._add(Path(name))

    def _lay_out(self) -> None:
        note = tr(
            "Tessera reads tokenizer.json, SentencePiece .model, .tiktoken, tekken.json, vocab.json with "
            "merges.txt, and BERT’s vocab.txt, and keeps its own copy."
        )
        beside_table = column(*self._selection_buttons, self._replay_button, None)
        body = row((self.table, 1), beside_table)
        footer = row(
            button(tr("Add a file…"), self.add_file, "primary"),
            button(tr("Add a model folder…"), self._add_folder),
            None,
            button(tr("Close"), self.accept),
        )
        hint = label(note, "muted", wrap=True)
        self.setLayout(column(hint, (body, 1), self.message, self.for_models, footer, margin=14, spacing=10))

    def _add_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, tr("Add a model folder"), self._start_folder):
            self._add(Path(name))

    def _add(self, path: Path, pattern: str = "") -> None:
        name = self._catalog.free_name(name_after(path))

        def work(_: Task) -> int | None:
            """Add it and give its size, or None if the file needs a pattern first."""
            try:
                return self._catalog.add(name, read_tokenizer_file(path, pattern)).size
            except PatternNeededError:
                return None

        def done(size: int | None) -> None:
            if size is None:
                self._ask_for_pattern(path)
            else:
                self._welcome(name, size)

        show_text(self.message, tr("Reading {file}…").format(file=path.name), "info")
        self._workspace.tasks.run(self, f"add {path}", work, done, failed=self._show_problem)

    def _welcome(self, name: str, size: int) -> None:
        self._announce_change()
        self._workspace.choose_tokenizer(name)
        self.table.show_row(self._listed_names().index(name))
        message = tr_plural(
            "Added {name}, with {count:,} entry. It is now in use.",
            "Added {name}, with {count:,} entries. It is now in use.",
            size,
        )
        sentences = [message.format(name=name, count=size)]
        if family := self._workspace.services.price_book.choices.family_known_by(name):
            sentences.append(tr("It is the maker’s own file for {family}.").format(family=family.title))
            self.for_models.subject.choose(family)
        show_text(self.message, " ".join(sentences), "good")

    def _announce_change(self) -> None:
        """A model can be counted with a tokenizer that was just added, renamed or removed."""
        self._workspace.services.price_book.reload()
        self._workspace.library_changed.emit()
        self._follow_model()

    def _follow_model(self) -> None:
        """If the model in use has another tokenizer now, the tiles change with it."""
        workspace = self._workspace
        workspace.prices_changed.emit()
        if workspace.model.tokenizer != self._model_tokenizer:
            self._model_tokenizer = workspace.model.tokenizer
            workspace.choose_model(workspace.model.name)

    def _show_problem(self, problem: str) -> None:
        show_text(self.message, problem, "bad")

    def _ask_for_pattern(self, path: Path) -> None:
        self.message.hide()
        question = tr(
            "This file lists tokens, but not how text is split first.\nChoose its family, or paste "
            "the regular expression from its maker."
        )
        pattern, accepted = QInputDialog.getItem(self, tr("Splitting pattern"), question, list(PATTERNS))
        if accepted and pattern:
            self._add(path, pattern)

    def _listed_names(self) -> list[str]:
        return [name for name, _ in self.model.rows]

    def _selected_name(self) -> str:
        selected = self.table.selected_rows()
        return self._listed_names()[selected[0]] if selected else ""

    def _fill(self) -> None:
        stored = self._catalog.stored()
        entries = [entry for entry in self._catalog.entries() if entry.name in stored]
        self.model.set_rows([(entry.name, [Cell(entry.name), Cell(entry.description)]) for entry in entries])
        if stored and not self._selected_name():
            self.table.show_row(0)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        stored = self._catalog.stored().get(self._selected_name())
        for each in self._selection_buttons:
            each.setEnabled(stored is not None)
        self._replay_button.setEnabled(stored is not None and stored.trained)

    def _use(self) -> None:
        self._workspace.choose_tokenizer(self._selected_name())
        self.accept()

    def _replay(self) -> None:
        self.reopen_requested.emit(self._selected_name())

    def _rename(self) -> None:
        name = self._selected_name()
        typed, accepted = QInputDialog.getText(self, tr("Rename"), tr("New name"), text=name)
        if accepted:
            new_name = typed.strip()
            self._change(partial(self._catalog.rename, name, new_name), name, successor=new_name)

    def _remove(self) -> None:
        name = self._selected_name()
        question = tr("Remove {name}?").format(name=name)
        if confirm(self, question, tr("Tessera’s copy is deleted for good."), tr("Remove")):
            self._change(partial(self._catalog.remove, name), name)

    def _change(self, change: Callable[[], None], name: str, successor: str = "") -> None:
        """Make a change that takes `name` away. If it was in use, `successor` or the model's takes over."""
        try:
            change()
        except TesseraError as error:
            self._show_problem(str(error))
            return
        self.message.hide()
        self._announce_change()
        workspace = self._workspace
        if workspace.explored_name == name:
            workspace.explored_name = successor or workspace.model.tokenizer
            workspace.load_tokenizer()
