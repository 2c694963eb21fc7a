"""A document's text in Qt's care: reading it exactly, changing it, and the state that it is in."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout

from tessera.documents.origin import Origin
from tessera.indexing.bearings import same_place
from tessera.indexing.folds import FOLD_MARK, fold, unfold, utf16_length
from tessera.indexing.positions import (
    START,
    Edit,
    Offset,
    Position,
    PositionMap,
    apply_edits,
    edit_between,
    offset_after,
)
from tessera.tokenizing.spelling import without_lone_surrogates
from tessera.ui.state.insertion import PART_LENGTH, Insertion, insert

_MOST_SEPARATE_EDITS = 30_000
_PARAGRAPH_END = "\u2029"


class DocumentState(Enum):
    # Text is being read or inserted, so what is there may be part of one.
    LOADING = auto()
    # The text is whole. Only now can it be edited or saved.
    READY = auto()
    # Its first text never arrived. That is still whole where it came from.
    FAILED = auto()


def _nothing() -> None:
    pass


class TextBuffer(QObject):
    """Loading that is stopped goes back to the last whole text. Only if there is none does it fail."""

    selection_changed = Signal()
    select_requested = Signal(int, int)
    state_changed = Signal()
    # Before and after `rewrite`. The second gives a function from a place before to the same place now.
    rewriting = Signal()
    rewritten = Signal(object)

    def __init__(self, title: str, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.title = title
        self.origin = Origin()
        self.chosen_encoding: str | None = None
        self.state = DocumentState.READY
        # From 0 to 1 while loading. At 0, how long it will take is unknown.
        self.progress = 0.0
        self.selection = (START, START)
        self._state_if_stopped = DocumentState.READY
        self._loading_unsaved_work = False
        self._insertion: Insertion | None = None
        self.qt = QTextDocument(self)
        self.qt.setDocumentLayout(QPlainTextDocumentLayout(self.qt))
        self.qt.setDocumentMargin(14)
        self._forget_history()  # Qt takes the margin for an edit
        self.qt.modificationChanged.connect(self.state_changed)

    @property
    def length(self) -> Position:
        return Position(self.qt.characterCount() - 1)

    @property
    def ready(self) -> bool:
        return self.state is DocumentState.READY

    @property
    def busy(self) -> bool:
        return self.state is DocumentState.LOADING

    @property
    def unsaved(self) -> bool:
        """Whether closing it would lose work. An untitled page with nothing on it holds none."""
        if self.busy:
            return self._loading_unsaved_work
        return self.ready and self.qt.isModified() and bool(self.length or self.origin.path)

    # Reading

    def shown_text(self, start: Position = START, end: Position | None = None) -> str:
        """With folds. toPlainText() would turn no-break spaces into spaces."""
        end = self.length if end is None else end
        if start == 0 and end == self.length:
            raw = self.qt.toRawText()
        else:
            raw = self.cursor(start, end).selectedText()
        return raw.replace(_PARAGRAPH_END, "\n")

    def text(self, start: Position = START, end: Position | None = None) -> str:
        """What is counted, copied and saved."""
        return unfold(self.shown_text(start, end))

    def units_at(self, position: int, units: int) -> str:
        """Exactly these UTF-16 units. Half a surrogate pair, which PySide would drop, is given as U+FFFD."""
        text = self._raw_text(position, units)
        if utf16_length(text) != units:
            if units == 1:
                return "\ufffd"
            half = units // 2
            if self._splits_character(position + half):
                half += 1
            return self.units_at(position, half) + self.units_at(position + half, units - half)
        return text.replace(_PARAGRAPH_END, "\n")

    def _raw_text(self, position: int, units: int) -> str:
        if position == 0 and units == self.length:
            return self.qt.toRawText()
        cursor = QTextCursor(self.qt)
        cursor.setPosition(position)
        cursor.setPosition(position + units, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText()

    # Places

    def cursor(self, start: Position, end: Position) -> QTextCursor:
        """Safe for any positions, even ones from an earlier text."""
        cursor = QTextCursor(self.qt)
        cursor.setPosition(self.nearest_place(start))
        cursor.setPosition(self.nearest_place(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def nearest_place(self, position: int) -> Position:
        """In the text, and not inside a character or a fold, where typing would break it."""
        position = min(max(position, 0), self.length)
        if self._splits_character(position) or self.splits_fold(position):
            position -= 1
        return Position(position)

    def splits_fold(self, position: int) -> bool:
        return (
            self.qt.characterAt(position - 1) == FOLD_MARK
            and self.qt.characterAt(position) == _PARAGRAPH_END
            and position < self.length
        )

    def _splits_character(self, position: int) -> bool:
        return (
            "\udc00" <= self.qt.characterAt(position) <= "\udfff"
            and "\ud800" <= self.qt.characterAt(position - 1) <= "\udbff"
        )

    def select(self, start: Position, end: Position) -> None:
        self.select_requested.emit(self.nearest_place(start), self.nearest_place(end))

    def move_cursor(self, position: Position) -> None:
        self.select(position, position)

    def note_selection(self, start: Position, end: Position) -> None:
        """The editor tells where its selection now is."""
        if self.selection != (start, end):
            self.selection = (start, end)
            self.selection_changed.emit()

    # Editing. Each edit is one undo step, and is dropped unless the document is ready.

    def replace(
        self, start: Position, end: Position, text: str, done: Callable[[], object] = _nothing
    ) -> None:
        if self.ready:
            self._put(start, end, text, done)

    def apply(self, edits: Sequence[Edit]) -> None:
        """Make edits to `text()`. The cursor and the marks stay with the words that they were at."""
        if not self.ready:
            return
        shown = self.shown_text()
        places = PositionMap(shown)
        if len(edits) > _MOST_SEPARATE_EDITS or any(edit.text.endswith(FOLD_MARK) for edit in edits):
            offset = offset_after(edits, places.offset(self.selection[0]))
            self.rewrite(apply_edits(unfold(shown), edits), partial(self._move_to_offset, offset))
            return
        cursor = self.cursor(*self.selection)
        cursor.beginEditBlock()
        for start, end, text in reversed(edits):
            cursor.setPosition(places.position(start))
            cursor.setPosition(places.position(end), QTextCursor.MoveMode.KeepAnchor)
            insert(cursor, text)
        cursor.endEditBlock()

    # Loading

    def expect_first_text(self, *, unsaved: bool = False) -> None:
        """For a document that has no text until a file, or recovered work, has been loaded."""
        self._begin_loading(DocumentState.FAILED, unsaved=unsaved)

    def begin_reading(self) -> None:
        """Hold off edits while another version of the text is read."""
        self._begin_loading(DocumentState.READY, unsaved=self.unsaved)

    def set_progress(self, progress: float) -> None:
        self.progress = progress
        self.state_changed.emit()

    def load(self, text: str, done: Callable[[], object] = _nothing) -> None:
        """Set the text, with nothing to undo once it is whole."""

        def finish() -> None:
            self._forget_history()
            self.move_cursor(START)
            done()

        self._put(START, self.length, text, finish)

    def rewrite(self, text: str, done: Callable[[], object] = _nothing) -> None:
        """Change to another text as one undo step. The selection stays with the words that it was at."""
        shown = self.shown_text()
        old = unfold(shown)
        places = PositionMap(shown)
        change = edit_between(old, text)
        edit = change
        if FOLD_MARK in old or FOLD_MARK in text:  # at the edit's edge, one could turn into a fold
            edit = Edit(Offset(0), Offset(len(old)), text)
        selection = self.selection

        def finish() -> None:
            places_now = PositionMap(self.shown_text())

            def place_now(position: Position) -> Position:
                return places_now.position(same_place(old, text, change, places.offset(position)))

            self.select(*map(place_now, selection))
            self.rewritten.emit(place_now)
            done()

        self.rewriting.emit()
        self._put(places.position(edit.start), places.position(edit.end), edit.text, finish)

    def finish_inserting(self) -> None:
        """Put in the rest of a huge text without pausing."""
        if self._insertion:
            self._insertion.finish_now()

    def stop_loading(self) -> None:
        if not self.busy:
            return
        if self._insertion:
            self._insertion.take_back()
            self._insertion = None
        self._enter(self._state_if_stopped)

    def close(self) -> None:
        if self._insertion:
            self._insertion.stop()
            self._insertion = None

    def _begin_loading(self, state_if_stopped: DocumentState, *, unsaved: bool) -> None:
        self._state_if_stopped = state_if_stopped
        self._loading_unsaved_work = unsaved
        self._enter(DocumentState.LOADING)

    def _enter(self, state: DocumentState) -> None:
        self.state = state
        self.set_progress(0)

    def _put(self, start: Position, end: Position, text: str, done: Callable[[], object]) -> None:
        def finish() -> None:
            self._insertion = None
            done()
            if self.busy:
                self._enter(DocumentState.READY)

        shown = fold(without_lone_surrogates(text))
        cursor = self.cursor(start, end)
        if len(shown) <= PART_LENGTH:
            cursor.beginEditBlock()
            insert(cursor, shown)
            cursor.endEditBlock()
            finish()
            return
        if self.ready:
            self._begin_loading(DocumentState.READY, unsaved=True)
        self._insertion = Insertion(cursor, shown, self.set_progress, finish)
        self._insertion.start()

    def _move_to_offset(self, offset: Offset) -> None:
        self.move_cursor(PositionMap(self.shown_text()).position(offset))

    def _forget_history(self) -> None:
        """Turning undo off also frees the text that it was holding on to."""
        self.qt.setUndoRedoEnabled(False)
        self.qt.setUndoRedoEnabled(True)
        self.qt.setModified(False)
