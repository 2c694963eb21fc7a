"""An open text with its tokens. Every pane reads this one object."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from tessera.indexing.folds import unfold
from tessera.indexing.positions import Position
from tessera.ui.state.live_index import LiveIndex
from tessera.ui.state.tasks import Tasks
from tessera.ui.state.text_buffer import DocumentState, TextBuffer

if TYPE_CHECKING:
    from tessera.indexing.search import Matches
    from tessera.indexing.token_index import TokenIndex
    from tessera.tokenizing.protocol import Tokenizer


class LiveDocument(TextBuffer):
    edited = Signal()
    tokens_changed = Signal(int, int)
    # Something that is painted over the text has changed.
    marks_changed = Signal()

    def __init__(self, tasks: Tasks, title: str, parent: QObject | None = None) -> None:
        super().__init__(title, parent)
        self.revision = 0
        self.marked_id: int | None = None
        self.matches: Matches | None = None
        self._tasks = tasks
        self._tokens = LiveIndex(tasks, self)
        # Tokens picked one by one, which the selection cannot tell from others that share their character.
        self._picked: range | None = None
        self._length_seen = 0
        self._tokens.changed.connect(self.tokens_changed)
        self.qt.contentsChange.connect(self._follow_edit)

    @property
    def index(self) -> TokenIndex | None:
        return self._tokens.index

    @property
    def counted(self) -> TokenIndex | None:
        """The index, once its total is exact."""
        index = self.index
        return index if index and index.complete and self.ready else None

    @property
    def problem(self) -> str:
        """Why the text cannot be counted."""
        return self._tokens.problem

    def use_tokenizer(self, tokenizer: Tokenizer | None, allow_special: bool) -> None:
        if not self._tokens.counts_with(tokenizer, allow_special):
            self.marked_id = None
            self._picked = None
            self._tokens.rebuild(tokenizer, allow_special, self.shown_snapshot(), self.length)

    def shown_snapshot(self) -> Callable[[], str]:
        """The text as it is now, with its folds, to be put together on another thread."""
        return self._tokens.snapshot() or partial(str, self.units_at(0, self.length))

    def snapshot(self) -> Callable[[], str]:
        """Like `shown_snapshot`, for the text that is counted."""
        shown = self.shown_snapshot()
        return lambda: unfold(shown())

    def snapshot_of_selection(self) -> Callable[[], str]:
        """The selected text, or all of it when nothing is selected."""
        start, end = self.selection
        if 0 < end - start < self.length:
            return partial(str, self.text(start, end))
        return self.snapshot()

    def current_tokens(self) -> range:
        """The places of the selected tokens, or of the one that the cursor is in or has just left."""
        index = self.counted
        start, end = self.selection
        if index is None:
            return range(0)
        if self._picked:
            return self._picked
        if end > start:
            return index.numbers_between(start, end)
        just_left = index.numbers_between(Position(start - 1), start)
        return just_left or index.numbers_between(start, Position(start + 1))

    def current_id(self) -> int | None:
        index = self.counted
        places = self.current_tokens()
        if index is None or not places:
            return None
        return int(index.numbered(places.start, places.start + 1).ids[0])

    def select_tokens(self, places: range) -> None:
        index = self.counted
        if index and places and places.start >= 0 and places.stop <= index.total:
            first = index.numbered(places[0], places[0] + 1)
            last = index.numbered(places[-1], places[-1] + 1)
            self.select(first.start, last.end)
            self._picked = places
            self.selection_changed.emit()

    def note_selection(self, start: Position, end: Position) -> None:
        if self.selection != (start, end):
            self._picked = None
        super().note_selection(start, end)

    def mark_token(self, token_id: int | None) -> None:
        if token_id != self.marked_id:
            self.marked_id = token_id
            self.marks_changed.emit()

    def mark_matches(self, matches: Matches | None) -> None:
        self.matches = matches
        self.marks_changed.emit()

    def stop_loading(self) -> None:
        self._tasks.cancel(self, "read")
        super().stop_loading()

    def close(self) -> None:
        super().close()
        self._tasks.cancel_all(self)
        self._tokens.close()

    def _enter(self, state: DocumentState) -> None:
        super()._enter(state)
        if self.ready:
            self._tokens.count_rest()
            self.tokens_changed.emit(0, self.length)

    def _follow_edit(self, position: int, _removed: int, added: int) -> None:
        self.revision += 1
        self._picked = None
        # Qt's counts can include the end of the document, so the lengths have the last word.
        before = self._length_seen
        length = self._length_seen = self.length
        start = Position(min(position, length, before))
        added = max(min(added, length - start), length - before, 0)
        end = Position(start + before - length + added)
        if self.matches:
            self.matches = self.matches.after_edit(start, end, added)
        self._tokens.follow_edit(start, end, partial(self.units_at, start, added))
        if self.ready:
            self._tokens.count_rest()
        self.edited.emit()
