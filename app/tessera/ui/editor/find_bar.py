"""Find and replace. The search runs in the background, so a long book does not stall typing."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QTextEdit, QWidget

from tessera.documents.clean_ups import Edit
from tessera.documents.reading import EDITOR_LIMIT, too_large
from tessera.indexing.folds import FOLD
from tessera.indexing.search import literal_pattern, utf16_ranges
from tessera.ui.editor.editor import Editor
from tessera.ui.jobs import Job
from tessera.ui.widgets.basics import IconButton, boxed, button, column, label, later, line_field, row
from tessera.ui.workspace import Workspace


class FindBar(QWidget):
    def __init__(self, workspace: Workspace, current_editor: Callable[[], Editor]) -> None:
        super().__init__()
        self._workspace, self._editor = workspace, current_editor
        self._starts, self._ends = array("q"), array("q")
        self._fresh = False
        self._queued: list[Callable[[], None]] = []
        self._marked: Editor | None = None
        self.wanted = line_field(self.tr("Find"))
        self.replacement = line_field(self.tr("Replace with"))
        self.match_case = QCheckBox(self.tr("Match case"))
        self.whole_words = QCheckBox(self.tr("Whole words"))
        self.outcome = label(look="muted")
        self.replace_button = button(self.tr("Replace"), partial(self._when_found, self._replace_one))
        self.replace_all_button = button(self.tr("Replace all"), self._replace_all)
        self._replace_row = boxed(row((self.replacement, 1), self.replace_button, self.replace_all_button))
        theme = workspace.theme
        finding = row(
            (self.wanted, 1),
            self.outcome,
            IconButton(theme, "chevron-up", self.tr("Previous match"), partial(self.step, -1)),
            IconButton(theme, "chevron-down", self.tr("Next match"), partial(self.step, 1)),
            self.match_case,
            self.whole_words,
            IconButton(theme, "x", self.tr("Close the search"), self.dismiss),
        )
        self.setLayout(column(finding, self._replace_row, margin=8, spacing=6))
        self._timer = later(self, 120, self._search)
        for signal in (self.wanted.textChanged, self.match_case.toggled, self.whole_words.toggled):
            signal.connect(self._search_anew)
        workspace.edited.connect(self._outdate)
        workspace.document_changed.connect(self._outdate)
        workspace.selection_changed.connect(self._show_matches)

    def summon(self, *, replacing: bool = False) -> None:
        start, end = self._workspace.document.selection
        self._replace_row.setVisible(replacing)
        self.show()
        if 0 < end - start < 200 and "\n" not in (selected := self._workspace.document.text(start, end)):
            self.wanted.setText(selected)
        self.wanted.setFocus()
        self.wanted.selectAll()
        self._outdate()

    def find_word(self, word: str) -> None:
        """Go to the next place of exactly this word, leaving the keyboard where it is."""
        self._replace_row.setVisible(True)
        self.show()
        self.match_case.setChecked(True)
        self.whole_words.setChecked(True)
        self.wanted.setText(word)
        self._outdate()
        self._queued = [partial(self._go, 1)]

    def dismiss(self) -> None:
        self.hide()
        self._editor().setExtraSelections([])
        self._editor().setFocus()

    def step(self, direction: int) -> None:
        if self.isHidden():
            self.summon()
        self._when_found(partial(self._go, direction))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.replacement.hasFocus():
            self.replace_button.click()
        else:
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def _outdate(self) -> None:
        self._fresh = False
        self._workspace.jobs.cancel(self, "find")
        if not self.isHidden():
            self._timer.start()

    def _search_anew(self) -> None:
        self._outdate()
        self._queued = [partial(self._go, 0)]

    def _when_found(self, act: Callable[[], None]) -> None:
        if self._fresh:
            act()
        else:
            self._queued.append(act)
            self._search()

    def _pattern(self, *, folds: bool = False) -> "re.Pattern[str]":
        return literal_pattern(
            self.wanted.text(),
            match_case=self.match_case.isChecked(),
            whole_words=self.whole_words.isChecked(),
            folds=folds,
        )

    def _search(self) -> None:
        self._timer.stop()
        snapshot = self._workspace.document.snapshot(folds=True) if self.wanted.text() else str
        plain, across_folds = self._pattern(), self._pattern(folds=True)

        def work(job: Job) -> "array[int]":
            text, found = snapshot(), array("q")
            pattern = across_folds if FOLD in text else plain
            for pair in utf16_ranges(text, (match.span() for match in pattern.finditer(text) if match[0])):
                job.checkpoint()
                found.extend(pair)
            return found

        self._workspace.jobs.run(self, "find", work, self._found)

    def _found(self, positions: "array[int]") -> None:
        self._starts, self._ends, self._fresh = positions[::2], positions[1::2], True
        while self._queued and self._fresh:
            self._queued.pop(0)()
        self._show_matches()

    def _current(self) -> int | None:
        start, end = self._workspace.document.selection
        number = bisect_left(self._starts, start)
        return (
            number
            if number < len(self._starts) and (self._starts[number], self._ends[number]) == (start, end)
            else None
        )

    def _go(self, direction: int) -> None:
        if self._starts:
            number = bisect_left(self._starts, self._workspace.document.selection[0])
            number += direction if direction < 0 or self._current() is not None else 0
            number %= len(self._starts)
            self._workspace.document.select(self._starts[number], self._ends[number])

    def _show_matches(self) -> None:
        if self.isHidden() or not self._fresh:
            return
        current, total = self._current(), len(self._starts)
        if current is not None:
            self.outcome.setText(self.tr("{0:,} of {1:,}").format(current + 1, total))
        else:
            self.outcome.setText(self.tr("{0:,} found").format(total) if self.wanted.text() else "")
        editor = self._editor()
        if editor is not self._marked:
            editor.verticalScrollBar().valueChanged.connect(
                self._show_matches, Qt.ConnectionType.UniqueConnection
            )
            self._marked = editor
        first, last = editor.visible_range()
        colour = self._workspace.theme.colour("warning")
        colour.setAlpha(70)
        marks = []
        for number in range(bisect_left(self._ends, first), bisect_left(self._starts, last + 1)):
            mark = QTextEdit.ExtraSelection()
            mark.cursor = editor.live.cursor(self._starts[number], self._ends[number])
            mark.format.setBackground(colour)
            marks.append(mark)
        editor.setExtraSelections(marks)

    def _replace_one(self) -> None:
        document = self._workspace.document
        if self._current() is not None and not document.busy:
            document.replace(*document.selection, self.replacement.text())
        self._when_found(partial(self._go, 0))

    def _replace_all(self) -> None:
        document = self._workspace.document
        if document.busy or not self.wanted.text():
            return
        pattern, replacement = self._pattern(), self.replacement.text()
        growth = len(replacement) - len(self.wanted.text())
        snapshot, revision = document.snapshot(), document.revision

        def work(_: Job) -> tuple[str, list[Edit]]:
            text = snapshot()
            edits = [Edit(*match.span(), replacement) for match in pattern.finditer(text)]
            if len(text) + len(edits) * growth > EDITOR_LIMIT:
                raise too_large("The result", EDITOR_LIMIT)
            return text, edits

        def apply(result: tuple[str, list[Edit]]) -> None:
            if document.revision == revision:
                document.apply(*result)
                self._queued = []
                self._workspace.announced.emit(self.tr("Replaced {0:,}.").format(len(result[1])))
            else:
                self._workspace.announced.emit(
                    self.tr("The text changed meanwhile, so nothing was replaced.")
                )

        self._workspace.jobs.run(document, "replace", work, apply)
