"""Step 1: the text to learn from."""

from pathlib import Path

from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QFileDialog,
    QListWidget,
    QRadioButton,
    QStackedWidget,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
    QWizardPage,
)

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.training.choosing import (
    CorpusKind,
    OwnCorpus,
    describe_size,
    excerpt,
    suggested_corpus,
    suggested_name,
    suggested_options,
    table_source,
)
from tessera.training.corpus_titles import corpus_title
from tessera.training.options import Options
from tessera.training.sources import Preset, Recipe, Source, preset
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.fields import text_area
from tessera.ui.widgets.folders import usual_folder
from tessera.ui.widgets.labels import label, named, show_text
from tessera.ui.widgets.layouts import boxed, column, row
from tessera.ui.widgets.timers import later

_TYPING_PAUSE_MS = 150
_TEXT_POINTS = 12
_WORD_COLUMN = 0
_COUNT_COLUMN = 1
_FIRST_ROWS = 6
_SPARE_ROWS = 2


def _titles() -> dict[CorpusKind, str]:
    return {
        Preset.BOOK: tr("A whole book: Moby-Dick"),
        Preset.LANGUAGES: tr("One declaration in 30 languages"),
        Preset.BAJO: tr("Tiny example: bajo"),
        Preset.HUG: tr("Tiny example: hug, pug, hugs"),
        Preset.LOW: tr("Tiny example: low, lower, newest, widest"),
        Preset.CAT: tr("Tiny example: the little cat"),
        OwnCorpus.DOCUMENT: tr("The open document"),
        OwnCorpus.TYPED: tr("Text that I type"),
        OwnCorpus.TABLE: tr("A table of words and counts"),
        OwnCorpus.FILES: tr("Files or a folder"),
    }


class CorpusPage(QWizardPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.source = Source()
        self.suggested = Options()
        self.name = ""
        self.corpus_title = ""
        self._document_title = workspace.document.title
        self._document_text = workspace.document.snapshot()
        self._paths: list[Path] = []
        self._start_folder = str(usual_folder(workspace.services.settings))
        self._usable = False

        self.choices = {kind: QRadioButton(title) for kind, title in _titles().items()}
        group = QButtonGroup(self)
        for radio in self.choices.values():
            group.addButton(radio)
        self.preview = text_area(tr("The start of the corpus"))
        self.preview.setReadOnly(True)
        self.typed = text_area(tr("Corpus text"), tr("Type or paste some text."))
        for area in (self.preview, self.typed):
            area.setFont(workspace.theme.reading_font(_TEXT_POINTS))
        self.table = _word_table()
        self.files = named(QListWidget(), tr("Corpus files"))
        self.size_label = label(wrap=True)
        # The other kinds of corpus cannot be edited, and show the preview.
        self._editors: dict[CorpusKind, QWidget] = {
            OwnCorpus.TYPED: self.typed,
            OwnCorpus.TABLE: self.table,
            OwnCorpus.FILES: self._files_panel(),
        }
        self._stack = QStackedWidget()
        self._lay_out()

        self.choices[suggested_corpus(workspace.document.length)].setChecked(True)
        group.buttonToggled.connect(self._toggled)
        self.typed.textChanged.connect(later(self, _TYPING_PAUSE_MS, self._update).start)
        self.table.itemChanged.connect(self._keep_spare_rows)
        self.table.itemChanged.connect(self._update)
        self._update()

    def isComplete(self) -> bool:
        return self._usable

    def validatePage(self) -> bool:
        self._update()
        return self._usable

    def _files_panel(self) -> QWidget:
        buttons = row(
            button(tr("Add files…"), self._add_files),
            button(tr("Add a folder…"), self._add_folder),
            button(tr("Clear"), lambda: self._set_paths([])),
            None,
        )
        return boxed(column(self.files, buttons))

    def _lay_out(self) -> None:
        for panel in (self.preview, *self._editors.values()):
            self._stack.addWidget(panel)
        heading = label(tr("1. Choose a text to learn from"), "large")
        intro = tr(
            "A tokenizer learns its pieces from a sample of text, called its corpus. A tiny "
            "example is easy to follow by hand; a book makes a tokenizer worth typing with."
        )
        chosen = column((self._stack, 1), self.size_label)
        body = row(self._choices_column(), (chosen, 1), spacing=28)
        self.setLayout(column(heading, label(intro, "muted", wrap=True), (body, 1), spacing=10))

    def _choices_column(self) -> QBoxLayout:
        choices = column(label(tr("Ready-made"), "strong"))
        for ready_made in Preset:
            choices.addWidget(self.choices[ready_made])
        choices.addSpacing(10)
        choices.addWidget(label(tr("Your own"), "strong"))
        for own in OwnCorpus:
            choices.addWidget(self.choices[own])
        choices.addStretch(1)
        return choices

    def _toggled(self, _: QRadioButton, checked: bool) -> None:
        if checked:
            self._update()

    def _update(self) -> None:
        kind = next(kind for kind, radio in self.choices.items() if radio.isChecked())
        self._stack.setCurrentWidget(self._editors.get(kind, self.preview))
        try:
            self.source, self.suggested = self._recipe(kind)
            size = describe_size(self.source)
        except TesseraError as error:
            self._usable = False
            show_text(self.size_label, str(error), "warning")
        else:
            self._usable = True
            show_text(self.size_label, size, "info")
            self.preview.setPlainText(excerpt(self.source))
        self.name = suggested_name(kind, self._document_title)
        self.corpus_title = corpus_title(kind, self.source, self._document_title)
        self.completeChanged.emit()

    def _recipe(self, kind: CorpusKind) -> Recipe:
        if isinstance(kind, Preset):
            return preset(kind)
        source = self._own_source(kind)
        return Recipe(source, suggested_options(kind, source))

    def _own_source(self, kind: OwnCorpus) -> Source:
        match kind:
            case OwnCorpus.DOCUMENT:
                return Source(self._document_text())
            case OwnCorpus.TYPED:
                # The plain text would have ordinary spaces in place of no-break ones.
                return Source(self.typed.document().toRawText().replace("\u2029", "\n"))
            case OwnCorpus.TABLE:
                return table_source(self._table_rows())
            case OwnCorpus.FILES:
                return Source(paths=tuple(self._paths))

    def _table_rows(self) -> list[tuple[str, str]]:
        return [
            (self._cell_text(number, _WORD_COLUMN), self._cell_text(number, _COUNT_COLUMN))
            for number in range(self.table.rowCount())
        ]

    def _cell_text(self, row_number: int, column_number: int) -> str:
        item = self.table.item(row_number, column_number)
        return item.text() if item else ""

    def _keep_spare_rows(self, changed: QTableWidgetItem) -> None:
        if self._cell_text(changed.row(), _WORD_COLUMN).strip():
            rows_needed = changed.row() + 1 + _SPARE_ROWS
            self.table.setRowCount(max(self.table.rowCount(), rows_needed))

    def _add_files(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, tr("Add files"), self._start_folder)
        self._set_paths([*self._paths, *map(Path, names)])

    def _add_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, tr("Add a folder"), self._start_folder):
            self._set_paths([*self._paths, Path(name)])

    def _set_paths(self, paths: list[Path]) -> None:
        self._paths = list(dict.fromkeys(paths))
        self.files.clear()
        self.files.addItems([str(path) for path in self._paths])
        self._update()


def _word_table() -> QTableWidget:
    """A table of words and counts, with an example already in it."""
    table = named(QTableWidget(rowCount=_FIRST_ROWS, columnCount=2), tr("Words and counts"))
    table.setHorizontalHeaderLabels([tr("Word"), tr("Count")])
    table.setColumnWidth(_WORD_COLUMN, 260)
    table.verticalHeader().hide()
    for number, (word, count) in enumerate(preset(Preset.HUG).source.table):
        table.setItem(number, _WORD_COLUMN, QTableWidgetItem(word))
        table.setItem(number, _COUNT_COLUMN, QTableWidgetItem(str(count)))
    return table
