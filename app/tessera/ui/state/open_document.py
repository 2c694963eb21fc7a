"""A live document with a writer's marks on it: its plan, its files, its sections, and where it overflows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from tessera.indexing.folds import utf16_length
from tessera.indexing.positions import Position, PositionMap
from tessera.quoting.plan import Plan
from tessera.ui.state.live_document import LiveDocument
from tessera.ui.state.tasks import Tasks

if TYPE_CHECKING:
    from tessera.quoting.sections import TickableSection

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

    plan_changed = Signal()

    def __init__(self, tasks: Tasks, title: str, plan: Plan, parent: QObject | None = None) -> None:
        super().__init__(tasks, title, parent)
        self.plan = plan
        self.files: list[FileMark] = []
        # The sections when the text was last quoted, and the map to the editor's positions of that time.
        self.sections: list[TickableSection] = []
        self.places = PositionMap("")
        self.known_keys: frozenset[str] = frozenset()
        self.overflow: QTextCursor | None = None
        self._unticked_marks: list[QTextCursor] = []

    def set_plan(self, plan: Plan) -> None:
        if plan != self.plan:
            self.plan = plan
            self.plan_changed.emit()

    def set_files(self, starts: Sequence[tuple[str, Position]]) -> None:
        self.files = []
        for title, start in starts:
            cursor = self.cursor(start, start)
            cursor.setKeepPositionOnInsert(True)
            self.files.append(FileMark(title, cursor, self.shown_text(start, Position(start + _OPENING))))

    def file_starts(self) -> list[tuple[str, Position]]:
        positions = {file.cursor.position() for file in self.files}
        if len(positions - {self.length}) < len(self.files):
            self._find_files_again()
        return [(file.title, Position(file.cursor.position())) for file in self.files]

    def set_sections(
        self, sections: list[TickableSection], places: PositionMap, renamed: frozenset[str]
    ) -> None:
        """`renamed` are the new keys of sections that were unticked under another title."""
        self.sections = sections
        self.places = places
        self.known_keys |= {section.key for section in sections}
        self.set_unticked(self.plan.unticked | renamed)

    def ticked(self) -> list[bool]:
        return [section.key not in self.plan.unticked for section in self.sections]

    def tick(self, numbers: Iterable[int], ticked: bool) -> None:
        keys = {self.sections[number].key for number in numbers}
        self.set_unticked(self.plan.unticked - keys if ticked else self.plan.unticked | keys)

    def set_unticked(self, keys: Iterable[str]) -> None:
        unticked = frozenset(keys)
        self._unticked_marks = [
            self.cursor(self.places.position(section.start), self.places.position(section.end))
            for section in self.sections
            if section.key in unticked
        ]
        self.set_plan(replace(self.plan, unticked=unticked))

    def unticked_starts(self) -> list[Position]:
        """Where the unticked sections start now, whatever has been typed since."""
        return [Position(mark.selectionStart()) for mark in self._unticked_marks if mark.hasSelection()]

    def mark_overflow(self, position: Position | None) -> None:
        if position is not None or self.overflow is not None:
            self.overflow = None if position is None else self.cursor(position, position)
            self.marks_changed.emit()

    def _find_files_again(self) -> None:
        text = self.shown_text()
        searched = 0
        for file in self.files:
            found = text.find(file.opening, searched)
            if found >= 0:
                file.cursor.setPosition(utf16_length(text[:found]))
                searched = found + 1
