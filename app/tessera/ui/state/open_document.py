"""A live document with a writer's marks on it: its files, its sections, and where it overflows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from tessera.indexing.folds import utf16_length
from tessera.indexing.positions import Position
from tessera.ui.state.live_document import LiveDocument
from tessera.ui.state.tasks import Tasks

if TYPE_CHECKING:
    from tessera.quoting.sections import CountedSection

_OPENING = 80


class FileMark(NamedTuple):
    title: str
    cursor: QTextCursor
    opening: str


class OpenDocument(LiveDocument):
    """A mark is a QTextCursor, which Qt moves along as the text is edited.

    Replacing a long stretch, as an undo or a reload can, squeezes its cursors together. So files are
    also known by their opening words, and ticks by their sections' titles.
    """

    scope_changed = Signal()

    def __init__(self, tasks: Tasks, title: str, parent: QObject | None = None) -> None:
        super().__init__(tasks, title, parent)
        self.files: list[FileMark] = []
        self.sections: list[CountedSection] = []
        self.ticks: dict[str, bool] = {}
        self.sections_counter = ""
        self.overflow: QTextCursor | None = None
        self.tokens_over = 0
        self._unticked: list[QTextCursor] = []

    def set_files(self, starts: Sequence[tuple[str, Position]]) -> None:
        self.files = [
            FileMark(title, self.cursor(start, start), self.shown_text(start, Position(start + _OPENING)))
            for title, start in starts
        ]
        for file in self.files:
            file.cursor.setKeepPositionOnInsert(True)

    def file_starts(self) -> list[tuple[str, Position]]:
        positions = [file.cursor.position() for file in self.files]
        if len({*positions, self.length}) <= len(positions):
            text, place = self.shown_text(), 0
            for file in self.files:
                if (found := text.find(file.opening, place)) >= 0:
                    file.cursor.setPosition(utf16_length(text[:found]))
                    place = found + 1
        return [(file.title, Position(file.cursor.position())) for file in self.files]

    def left_out(self) -> list[tuple[Position, Position]]:
        return [
            (Position(cursor.selectionStart()), Position(cursor.selectionEnd()))
            for cursor in self._unticked
            if cursor.hasSelection()
        ]

    def ticked(self) -> list[bool]:
        return [self.ticks.get(key, True) for key in self._keys()]

    def tick(self, ticked: Sequence[bool]) -> None:
        before = self.left_out()
        self.ticks |= zip(self._keys(), ticked, strict=True)
        self._unticked = [
            self.cursor(each.start, each.end)
            for each, on in zip(self.sections, ticked, strict=True)
            if not on
        ]
        if self.left_out() != before:
            self.scope_changed.emit()

    def set_sections(self, sections: list[CountedSection], counter: str) -> None:
        """A new title is ticked, unless it starts where an unticked section did: that is a renaming."""
        starts = {start for start, _ in self.left_out()}
        self.sections, self.sections_counter = sections, counter
        self.tick(
            [
                self.ticks.get(key, each.start not in starts)
                for key, each in zip(self._keys(), sections, strict=True)
            ]
        )

    def _keys(self) -> Iterator[str]:
        seen: Counter[str] = Counter()
        for section in self.sections:
            seen[section.title] += 1
            yield f"{seen[section.title]} {section.title}"

    def mark_overflow(self, position: Position | None, tokens_over: int = 0) -> None:
        if position is not None or self.overflow is not None:
            self.tokens_over = tokens_over
            self.overflow = None if position is None else self.cursor(position, position)
            self.marks_changed.emit()
