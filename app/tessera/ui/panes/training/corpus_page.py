"""Step 1: the text to learn from."""

from pathlib import Path

from PySide6.QtWidgets import (
    QButtonGroup,
    QFileDialog,
    QListWidget,
    QRadioButton,
    QStackedWidget,
    QTableWidget,
    QTableWidgetItem,
    QWizardPage,
)

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.training.options import Options, Split, Units
from tessera.training.sources import WORKED_EXAMPLES, Source, preset
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import boxed, button, column, label, later, named, row, show_text, text_area
from tessera.ui.widgets.folders import usual_folder

_PREVIEW = 3000
_WORTH_TRAINING_ON = 5000


class CorpusPage(QWizardPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.source, self.suggested, self.name = Source(), Options(), ""
        self._document = (workspace.document.title, workspace.document.snapshot())
        self._paths: list[Path] = []
        self._start = str(usual_folder(workspace.services.settings))
        self._usable = False
        self._titles = {
            "book": tr("A whole book: Moby-Dick"),
            "languages": tr("One declaration in 30 languages"),
            "bajo": tr("Tiny example: bajo"),
            "hug": tr("Tiny example: hug, pug, hugs"),
            "low": tr("Tiny example: low, lower, newest, widest"),
            "cat": tr("Tiny example: the little cat"),
            "document": tr("The open document"),
            "typed": tr("Text that I type"),
            "table": tr("A table of words and counts"),
            "files": tr("Files or a folder"),
        }
        group, options = QButtonGroup(self), column(label(tr("Ready-made"), "strong"))
        self.choices = {key: QRadioButton(title) for key, title in self._titles.items()}
        for key, radio in self.choices.items():
            if key == "document":
                options.addSpacing(10)
                options.addWidget(label(tr("Your own"), "strong"))
            group.addButton(radio)
            options.addWidget(radio)
        options.addStretch(1)
        self.preview = text_area(tr("The start of the corpus"))
        self.preview.setReadOnly(True)
        self.typed = text_area(tr("Corpus text"), tr("Type or paste some text."))
        for area in (self.preview, self.typed):
            area.setFont(workspace.theme.reading_font(12))
        self.table = named(QTableWidget(6, 2), tr("Words and counts"))
        self.table.setHorizontalHeaderLabels([tr("Word"), tr("Count")])
        self.table.setColumnWidth(0, 260)
        self.table.verticalHeader().hide()
        for number, entry in enumerate(WORKED_EXAMPLES["hug"][0].table):
            for place, value in enumerate(entry):
                self.table.setItem(number, place, QTableWidgetItem(str(value)))
        self.files = named(QListWidget(), tr("Corpus files"))
        adding = row(
            button(tr("Add files…"), self._add_files),
            button(tr("Add a folder…"), self._add_folder),
            button(tr("Clear"), lambda: self._set_paths([])),
            None,
        )
        self._panels = {"typed": self.typed, "table": self.table, "files": boxed(column(self.files, adding))}
        self._stack = QStackedWidget()
        for panel in (self.preview, *self._panels.values()):
            self._stack.addWidget(panel)
        self.size_label = label(wrap=True)
        intro = tr(
            "A tokenizer learns its pieces from a sample of text, called its corpus. A tiny "
            "example is easy to follow by hand; a book makes a tokenizer worth typing with."
        )
        heading = label(tr("1. Choose a text to learn from"), "large")
        self.setLayout(
            column(
                heading,
                label(intro, "muted", wrap=True),
                (row(options, (column((self._stack, 1), self.size_label), 1), spacing=28), 1),
                spacing=10,
            )
        )
        self.choices["document" if workspace.document.length >= _WORTH_TRAINING_ON else "book"].setChecked(
            True
        )
        group.buttonToggled.connect(lambda _, on: self._update() if on else None)
        self.typed.textChanged.connect(later(self, 150, self._update).start)
        self.table.itemChanged.connect(self._update)
        self._update()

    def isComplete(self) -> bool:
        return self._usable

    def validatePage(self) -> bool:
        self._update()
        return self._usable

    def _update(self) -> None:
        key = next(key for key, radio in self.choices.items() if radio.isChecked())
        self._stack.setCurrentWidget(self._panels.get(key, self.preview))
        try:
            self.source, self.suggested = self._read(key)
            text = self._describe(self.source)
        except TesseraError as error:
            self._usable = False
            show_text(self.size_label, str(error), "warning")
        else:
            self._usable = True
            show_text(self.size_label, text, "info")
            lines = "\n".join(f"{word} ×{count}" for word, count in self.source.table)
            self.preview.setPlainText(lines or self.source.text[:_PREVIEW])
        stem = {
            "book": "moby-dick",
            "document": Path(self._document[0]).stem,
            "typed": "text",
            "files": "files",
        }.get(key, key)
        self.name = f"my-{stem}"
        self.completeChanged.emit()

    def _read(self, key: str) -> tuple[Source, Options]:
        by_hand = Options(units=Units.CHARACTERS, split=Split.MARKER, merges=20)
        match key:
            case "document":
                return Source(self._document[1]()), Options()
            case "typed":
                text = self.typed.document().toRawText().replace("\u2029", "\n")
                return Source(text), by_hand if len(text) < _WORTH_TRAINING_ON else Options()
            case "table":
                return Source(table=tuple(self._entries())), Options(
                    units=Units.CHARACTERS, split=Split.WHITESPACE, merges=20
                )
            case "files":
                return Source(paths=tuple(self._paths)), Options(merges=4000)
        return preset(key)

    def _entries(self) -> list[tuple[str, int]]:
        entries = []
        for number in range(self.table.rowCount()):
            word, count = (
                item.text().strip() if (item := self.table.item(number, place)) else "" for place in (0, 1)
            )
            count = count.replace(",", "") or "1"
            if word and not (count.isdecimal() and len(count) < 10 and int(count)):
                raise TesseraError(
                    tr("Row {0}: the count must be a whole number from 1 up.").format(number + 1)
                )
            if word:
                entries.append((word, int(count)))
                self.table.setRowCount(max(self.table.rowCount(), number + 3))
        return entries

    def _describe(self, source: Source) -> str:
        if source.table:
            return tr("Size: {0:,} words, {1:,} characters").format(
                sum(count for _, count in source.table), source.size()
            )
        if source.paths:
            return tr("Size: {0:,} files, {1:,.0f} kB").format(len(source.files()), source.size() / 1000)
        if not source.text or source.text.isspace():
            raise TesseraError(tr("The corpus is empty: there is no text to learn from yet."))
        return tr("Size: {0:,} characters").format(len(source.text))

    def _add_files(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, tr("Add files"), self._start)
        self._set_paths([*self._paths, *map(Path, names)])

    def _add_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, tr("Add a folder"), self._start):
            self._set_paths([*self._paths, Path(name)])

    def _set_paths(self, paths: list[Path]) -> None:
        self._paths = list(dict.fromkeys(paths))
        self.files.clear()
        self.files.addItems(list(map(str, self._paths)))
        self._update()
