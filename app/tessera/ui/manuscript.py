"""A live document with a writer's marks on it: its files, its sections, and where it overflows."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from tessera.indexing.folds import utf16_length
from tessera.indexing.search import utf16_ranges
from tessera.ui.jobs import Jobs
from tessera.ui.live_document import LiveDocument

if TYPE_CHECKING:
    from tessera.documents.clean_ups import Edit
    from tessera.workflows.sections import CountedSection

_MOST_SEPARATE_EDITS = 30_000


class Manuscript(LiveDocument):
    """Each mark is a QTextCursor, which Qt moves along as the text is edited."""

    scope_changed = Signal()

    def __init__(self, jobs: Jobs, title: str, parent: QObject | None = None) -> None:
        super().__init__(jobs, title, parent)
        self.files: list[tuple[str, QTextCursor]] = []
        self.sections: list[CountedSection] = []
        self.overflow: QTextCursor | None = None
        self._unticked: list[QTextCursor] = []

    def set_files(self, starts: Sequence[tuple[str, int]]) -> None:
        self.files = [(title, self.cursor(position, position)) for title, position in starts]
        for _, cursor in self.files:
            cursor.setKeepPositionOnInsert(True)

    def left_out(self) -> list[tuple[int, int]]:
        return [
            (cursor.selectionStart(), cursor.selectionEnd())
            for cursor in self._unticked
            if cursor.hasSelection()
        ]

    def is_left_out(self, position: int) -> bool:
        after = bisect_right(self._unticked, position, key=QTextCursor.selectionStart)
        return after > 0 and (
            position < self._unticked[after - 1].selectionEnd()
            or position == self._unticked[after - 1].selectionStart()
        )

    def leave_out(self, ranges: list[tuple[int, int]]) -> None:
        before = self.left_out()
        self._unticked = [self.cursor(*pair) for pair in ranges]
        if self.left_out() != before:
            self.scope_changed.emit()

    def set_sections(self, sections: list[CountedSection]) -> None:
        """A section stays unticked if its middle is in text that was."""
        self.sections = sections
        self._unticked = [cursor for cursor in self._unticked if cursor.hasSelection()]
        self.leave_out(
            [(each.start, each.end) for each in sections if self.is_left_out((each.start + each.end) // 2)]
        )

    def mark_overflow(self, position: int | None) -> None:
        if position is not None or self.overflow is not None:
            self.overflow = None if position is None else self.cursor(position, position)
            self.marks_changed.emit()

    def apply(self, text: str, edits: Sequence[Edit]) -> None:
        """Make edits to `text`, which is this document's, as one undo step that leaves the marks in place."""
        from tessera.documents.clean_ups import apply_edits

        if len(edits) > _MOST_SEPARATE_EDITS or utf16_length(text) != self.length:  # the latter has folds
            self.rewrite(apply_edits(text, edits))
            return
        cursor = self.cursor(*self.selection)
        cursor.beginEditBlock()
        places = list(utf16_ranges(text, (edit[:2] for edit in edits)))
        for (start, end), edit in zip(reversed(places), reversed(edits), strict=True):
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(edit.text)
        cursor.endEditBlock()
