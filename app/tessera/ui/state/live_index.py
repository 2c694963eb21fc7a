"""Keeps a document's token index in step with its edits. Long counts run in the background."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from tessera.errors import TesseraError
from tessera.indexing.positions import Position
from tessera.ui.state.tasks import Task, Tasks

if TYPE_CHECKING:
    from tessera.indexing.segment import Segment
    from tessera.indexing.token_index import TokenIndex
    from tessera.tokenizing.protocol import Tokenizer

_SHORT_TEXT = 200_000
_SEGMENTS_WORTH_TWO_THREADS = 8
_EVERYTHING = (0, 2**31 - 1)


class LiveIndex(QObject):
    # The range whose tokens may have changed.
    changed = Signal(int, int)

    def __init__(self, tasks: Tasks, parent: QObject) -> None:
        super().__init__(parent)
        self.index: TokenIndex | None = None
        self.problem = ""
        self._tasks = tasks
        self._counting_with: tuple[Tokenizer | None, bool] = (None, False)
        # The text from the last index, until an edit or a new index. Asking Qt for 40 MB takes long.
        self._unindexed: Callable[[], str] | None = None
        # Edits made while the index is being built, to be applied when it arrives.
        self._backlog: list[tuple[Position, Position, str]] | None = None

    def counts_with(self, tokenizer: Tokenizer | None, allow_special: bool) -> bool:
        return self._counting_with == (tokenizer, allow_special)

    def snapshot(self) -> Callable[[], str] | None:
        """The text with its folds, if it is at hand without asking Qt."""
        return self.index.snapshot() if self.index else self._unindexed

    def rebuild(
        self, tokenizer: Tokenizer | None, allow_special: bool, shown: Callable[[], str], length: int
    ) -> None:
        self.close()
        self._counting_with = (tokenizer, allow_special)
        self._unindexed = shown
        self.problem = ""
        if tokenizer is not None:
            from tessera.indexing.token_index import TokenIndex

            def build() -> TokenIndex:
                return TokenIndex(tokenizer, shown(), allow_special=allow_special)

            self._backlog = []
            if length > _SHORT_TEXT:
                self._tasks.run(self, "index", lambda _: build(), self._adopt, failed=self._give_up)
            else:
                try:
                    self._adopt(build())
                except TesseraError as error:
                    self._give_up(str(error))
        self.changed.emit(*_EVERYTHING)

    def follow_edit(self, start: Position, end: Position, text: Callable[[], str]) -> None:
        """Small edits are counted at once. Call `count_rest` for whatever that leaves."""
        self._unindexed = None
        if self._backlog is not None:
            self._backlog.append((start, end, text()))
        elif self.index:
            try:
                changed = self.index.replace(start, end, text())
            except TesseraError as error:
                self._give_up(str(error))
            else:
                self.changed.emit(*changed)

    def count_rest(self) -> None:
        """Tokens first, as the total is what is waited for; then words."""
        index = self.index
        if index is None or (index.complete and index.words is not None):
            return
        pending = index.pending()
        count = _count_words if index.complete else index.encode_segment

        def work(task: Task) -> None:
            if count is _count_words or len(pending) < _SEGMENTS_WORTH_TWO_THREADS:
                _count_each(task, count, pending)
            else:
                _count_on_two_threads(task, count, pending)

        def done(_: None) -> None:
            index.refresh()
            self.changed.emit(*_EVERYTHING)
            self.count_rest()

        self._tasks.run(self, "index", work, done, failed=self._give_up)

    def close(self) -> None:
        self._tasks.cancel(self, "index")
        self.index = None
        self._backlog = None

    def _adopt(self, index: TokenIndex) -> None:
        try:
            for edit in self._backlog or ():
                index.replace(*edit)
        except TesseraError as error:
            self._give_up(str(error))
            return
        self.index = index
        self._backlog = None
        self._unindexed = None
        self.changed.emit(*_EVERYTHING)
        self.count_rest()

    def _give_up(self, problem: str) -> None:
        self.close()
        self.problem = problem
        self._tasks.failed.emit(problem)
        self.changed.emit(*_EVERYTHING)


def _count_words(segment: Segment) -> None:
    if segment.words is None:
        segment.count_words()


def _count_each(task: Task, count: Callable[[Segment], None], segments: list[Segment]) -> None:
    for segment in segments:
        task.checkpoint()
        count(segment)


def _count_on_two_threads(task: Task, count: Callable[[Segment], None], segments: list[Segment]) -> None:
    """tiktoken encodes without Python's lock, so a second thread nearly halves the wait."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as helper:
        other_half = helper.submit(_count_each, task, count, segments[1::2])
        _count_each(task, count, segments[::2])
        other_half.result()
