"""An open text, with its token index and its selection. Every pane reads this one object."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout

from tessera.documents.origin import Origin
from tessera.errors import TesseraError
from tessera.indexing.folds import FOLD_MARK, fold, unfold, utf16_length
from tessera.ui.jobs import Job, Jobs

if TYPE_CHECKING:
    from tessera.indexing.segment import Segment
    from tessera.indexing.token_index import TokenIndex
    from tessera.tokenizing.protocol import Tokenizer

_BULK_CHUNK = 500_000
_SHORT_TEXT = 200_000
_EVERYTHING = (0, 2**31 - 1)


class LiveDocument(QObject):
    """Positions are the editor's: UTF-16 units of the text with its folds."""

    edited = Signal()
    tokens_changed = Signal(int, int)
    selection_changed = Signal()
    select_requested = Signal(int, int)
    marks_changed = Signal()
    state_changed = Signal()

    def __init__(self, jobs: Jobs, title: str, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.title = title
        self.origin = Origin()
        self.index: TokenIndex | None = None
        self.problem = ""
        self.revision = 0
        self.selection = (0, 0)
        self.marked_id: int | None = None
        self.chosen_encoding: str | None = None
        # Tokens picked one by one, which the selection cannot tell from others that share their character.
        self._picked: range | None = None
        # From 0 to 1 while text is being read or inserted in bulk, otherwise None.
        self.progress: float | None = None
        self._jobs = jobs
        self._counting_with: tuple[Tokenizer | None, bool] = (None, False)
        self._length_seen = 0
        # The text from the last index, until an edit or a new index. Asking Qt for 40 MB takes long.
        self._unindexed: Callable[[], str] | None = None
        # Edits made while the index is being built, to be applied when it arrives.
        self._backlog: list[tuple[int, int, str]] | None = None
        self._bulk_cancelled = False
        self.qt = QTextDocument(self)
        self.qt.setDocumentLayout(QPlainTextDocumentLayout(self.qt))
        self.qt.setDocumentMargin(14)
        self.qt.clearUndoRedoStacks()  # Qt takes the margin for an edit
        self.qt.setModified(False)
        self.qt.contentsChange.connect(self._follow_edit)
        self.qt.modificationChanged.connect(self.state_changed)

    @property
    def length(self) -> int:
        return self.qt.characterCount() - 1

    @property
    def busy(self) -> bool:
        return self.progress is not None

    @property
    def unsaved(self) -> bool:
        """False while loading, and for an untitled page with nothing on it."""
        return self.qt.isModified() and self.qt.isUndoRedoEnabled() and bool(self.length or self.origin.path)

    @property
    def counted(self) -> TokenIndex | None:
        """The index, once its total is exact."""
        return self.index if self.index and self.index.complete and not self.busy else None

    def shown_text(self, start: int = 0, end: int | None = None) -> str:
        """With folds. toPlainText() would turn no-break spaces into spaces."""
        if start == 0 and end in (None, self.length):
            raw = self.qt.toRawText()
        else:
            raw = self.cursor(start, self.length if end is None else end).selectedText()
        return raw.replace("\u2029", "\n")

    def text(self, start: int = 0, end: int | None = None) -> str:
        """What is counted, copied and saved."""
        return unfold(self.shown_text(start, end))

    def cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.qt)
        cursor.setPosition(min(max(start, 0), self.length))
        cursor.setPosition(min(max(end, 0), self.length), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def select(self, start: int, end: int) -> None:
        self.select_requested.emit(start, end)

    def current_tokens(self) -> range:
        """The places of the selected tokens, or of the one that the cursor is in or has just left."""
        index, (start, end) = self.counted, self.selection
        if index is None:
            return range(0)
        if self._picked or end > start:
            return self._picked or index.numbers_between(start, end)
        return index.numbers_between(start - 1, start) or index.numbers_between(start, start + 1)

    def select_tokens(self, places: range) -> None:
        index = self.counted
        if index and places and places.start >= 0 and places.stop <= index.total:
            first, last = (index.numbered(place, place + 1) for place in (places[0], places[-1]))
            self.select(int(first.starts[0]), int(last.ends[0]))
            self._picked = places
            self.selection_changed.emit()

    def note_selection(self, start: int, end: int) -> None:
        if self.selection != (start, end):
            self.selection, self._picked = (start, end), None
            self.selection_changed.emit()

    def mark_token(self, token_id: int | None) -> None:
        if token_id != self.marked_id:
            self.marked_id = token_id
            self.marks_changed.emit()

    def set_progress(self, progress: float | None) -> None:
        self.progress = progress
        self.state_changed.emit()

    def use_tokenizer(self, tokenizer: Tokenizer | None, allow_special: bool) -> None:
        if self._counting_with == (tokenizer, allow_special):
            return
        self._counting_with = (tokenizer, allow_special)
        shown = self._unindexed = self.snapshot(folds=True)
        self.index, self.problem, self.marked_id, self._picked, self._backlog = None, "", None, None, []
        self._jobs.cancel(self, "index")
        if tokenizer is None:
            self._backlog = None
        else:
            from tessera.indexing.token_index import TokenIndex

            def build(_: Job | None) -> TokenIndex:
                return TokenIndex(tokenizer, shown(), allow_special=allow_special)

            if self.length > _SHORT_TEXT:
                self._jobs.run(self, "index", build, self._adopt, failed=self._give_up)
            else:
                self._guarded(lambda: self._adopt(build(None)))
        self.tokens_changed.emit(*_EVERYTHING)

    def snapshot(self, *, folds: bool = False) -> Callable[[], str]:
        """The text as it is now, to be put together on another thread."""
        join = (
            self.index.snapshot()
            if self.index
            else self._unindexed or partial(str, self._exact_text(0, self.length))
        )
        return join if folds else lambda: unfold(join())

    def snapshot_of_selection(self) -> Callable[[], str]:
        """The selected text, or all of it when nothing is selected."""
        start, end = self.selection
        return partial(str, self.text(start, end)) if 0 < end - start < self.length else self.snapshot()

    def current_id(self) -> int | None:
        index, places = self.counted, self.current_tokens()
        return int(index.numbered(places.start, places.start + 1).ids[0]) if index and places else None

    def load(self, text: str, done: Callable[[], object] = lambda: None) -> None:
        """Set the text, with nothing to undo."""
        self.qt.setUndoRedoEnabled(False)

        def finish() -> None:
            self.qt.setUndoRedoEnabled(True)
            self.qt.setModified(False)
            self.select(0, 0)
            done()

        self.replace(0, self.length, text, finish)

    def replace(self, start: int, end: int, text: str, done: Callable[[], object] = lambda: None) -> None:
        """One undo step. A huge text goes in a part at a time, so that the window keeps answering."""
        self._bulk_cancelled = False
        self._insert_part(self.cursor(start, end), fold(text), 0, done)

    def rewrite(self, text: str, done: Callable[[], object] = lambda: None) -> None:
        """Change to another text as one undo step, leaving alone what is the same at each end."""
        shown = self.shown_text()
        head, tail = (0, 0) if FOLD_MARK in shown else _common_ends(shown, text)
        place = self.selection[0]
        start, end = utf16_length(shown[:head]), self.length - utf16_length(shown[len(shown) - tail :])

        def finish() -> None:
            self.select(place, place)
            done()

        self.replace(start, end, text[head : len(text) - tail], finish)

    def cancel_bulk(self) -> None:
        self._bulk_cancelled = True
        if self.progress == 0:  # nothing has gone in yet
            self.set_progress(None)

    def close(self) -> None:
        self.cancel_bulk()
        for name in ("index", "read", "replace", "overflow"):
            self._jobs.cancel(self, name)
        self.index = None

    def _insert_part(self, cursor: QTextCursor, text: str, start: int, done: Callable[[], object]) -> None:
        if self._bulk_cancelled:
            self.qt.undo()
            self.set_progress(None)
            self._count_rest()
            return
        end = start + _BULK_CHUNK
        if end < len(text):
            self.set_progress(end / len(text))
        cursor.joinPreviousEditBlock() if start else cursor.beginEditBlock()
        # PySide takes a leading U+FEFF or U+FFFE for a byte order mark, so it is given a real one.
        guard = "\ufeff" * text.startswith(("\ufeff", "\ufffe"), start)
        cursor.insertText(guard + text[start:end]) if text else cursor.removeSelectedText()
        cursor.endEditBlock()
        if end < len(text):
            QTimer.singleShot(0, self, partial(self._insert_part, cursor, text, end, done))
            return
        done()
        if self.busy:
            self.set_progress(None)
            self._count_rest()

    def _follow_edit(self, position: int, _removed: int, added: int) -> None:
        self.revision += 1
        self._picked = self._unindexed = None
        # Qt's counts can include the end of the document, so the lengths have the last word.
        before, self._length_seen = self._length_seen, self.length
        position = min(position, self.length, before)
        added = max(min(added, self.length - position), self.length - before, 0)
        end = position + before - self.length + added
        if self._backlog is not None:
            self._backlog.append((position, end, self._exact_text(position, added)))
        elif index := self.index:
            self._guarded(partial(self._apply, index, position, end, self._exact_text(position, added)))
        self.edited.emit()

    def _exact_text(self, position: int, units: int) -> str:
        text = self.shown_text(position, position + units) if units else ""
        # Half a surrogate pair does not survive the trip from Qt, but it must keep its place.
        return text if utf16_length(text) == units else _with_placeholders(self.qt, position, units)

    def _apply(self, index: TokenIndex, start: int, end: int, text: str) -> None:
        self.tokens_changed.emit(*index.replace(start, end, text))
        if not self.busy and (not index.complete or index.words is None):
            self._count_rest()

    def _adopt(self, index: TokenIndex) -> None:
        for edit in self._backlog or ():
            index.replace(*edit)
        self.index, self._backlog, self._unindexed = index, None, None
        self._count_rest()

    def _guarded(self, step: Callable[[], None]) -> None:
        try:
            step()
        except TesseraError as error:
            self._give_up(str(error))

    def _count_rest(self) -> None:
        """Tokens first, as the total is what is waited for; then words."""
        index = self.index
        if index is None:
            return
        pending, tokens_done = index.pending(), index.complete

        def count(job: Job, segments: list[Segment]) -> None:
            for segment in segments:
                job.checkpoint()
                _count_words(segment) if tokens_done else index.encode_segment(segment)

        def work(job: Job) -> None:
            if tokens_done or len(pending) < 8:
                count(job, pending)
                return
            from concurrent.futures import ThreadPoolExecutor

            # tiktoken encodes without Python's lock, so a second thread nearly halves the wait.
            with ThreadPoolExecutor(1) as helper:
                other_half = helper.submit(count, job, pending[1::2])
                count(job, pending[::2])
                other_half.result()

        def done(_: None) -> None:
            index.refresh()
            self.tokens_changed.emit(*_EVERYTHING)
            if not index.complete or index.words is None:
                self._count_rest()

        if pending:
            self._jobs.run(self, "index", work, done, failed=self._give_up)
        else:
            self.tokens_changed.emit(*_EVERYTHING)

    def _give_up(self, problem: str) -> None:
        self.index, self._backlog, self.problem = None, None, problem
        self._jobs.failed.emit(problem)
        self.tokens_changed.emit(*_EVERYTHING)


def _count_words(segment: Segment) -> None:
    if segment.words is None:
        segment.count_words()


def _with_placeholders(document: QTextDocument, position: int, units: int) -> str:
    cursor = QTextCursor(document)
    parts = []
    end = position + units
    while position < end:
        for width in (4096, 64, 2, 1):
            width = min(width, end - position)
            cursor.setPosition(position)
            cursor.setPosition(position + width, QTextCursor.MoveMode.KeepAnchor)
            if utf16_length(part := cursor.selectedText()) == width:
                break
        else:
            part = "\ufffd"
        parts.append(part)
        position += width
    return "".join(parts).replace("\u2029", "\n")


def _common_ends(one: str, other: str) -> tuple[int, int]:
    def shared(equal: Callable[[int], bool], limit: int) -> int:
        return bisect_left(range(1, limit + 1), True, key=lambda size: not equal(size))

    limit = min(len(one), len(other))
    head = shared(lambda size: one.startswith(other[:size]), limit)
    return head, shared(lambda size: one.endswith(other[-size:]), limit - head)
