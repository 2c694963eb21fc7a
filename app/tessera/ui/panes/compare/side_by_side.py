"""The selection, or the cursor's paragraph, as each tokenizer cuts it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QFrame

from tessera.indexing.excerpts import words_around
from tessera.indexing.folds import unfold, utf16_length
from tessera.indexing.positions import Offset, Position, PositionMap
from tessera.language import tr, tr_plural
from tessera.tokenizing.comparing import Cutting, side_by_side
from tessera.ui.panes.common.pane import Pane
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.chips import Chip, ChipView, chips_drawing, token_chips
from tessera.ui.widgets.drawings import Picture, SizedDrawing, scaled_font, stacked, text_line
from tessera.ui.widgets.labels import label, show_text
from tessera.ui.widgets.layouts import column, row, scrolling
from tessera.ui.widgets.theme import Theme

_LONGEST_SELECTION = 400
_MOST_UNITS_PER_CHARACTER = 2
_INDENT = 8
_GAP_IN_PICTURE = 20


class _Excerpt(NamedTuple):
    """Where a part of the editor's text starts, and the places within it."""

    origin: Position
    places: PositionMap

    def position(self, offset: Offset) -> Position:
        return Position(self.origin + self.places.position(offset))


class CuttingRow(QFrame):
    def __init__(self, theme: Theme, cutting: Cutting) -> None:
        super().__init__()
        self._theme = theme
        tokenizer = cutting.tokenizer
        count = len(cutting.ids)
        self._name = tokenizer.name
        self._total = tr_plural("{count:,} token", "{count:,} tokens", count).format(count=count)
        self.chips = ChipView(theme, tokenizer.name, rows=0)
        self.chips.set_chips(_chips(cutting))
        self.loss = label(look="muted", wrap=True)
        heading = row((label(self._name, "strong", wrap=True), 1), label(self._total, "strong"))
        heading.setContentsMargins(_INDENT, 0, _INDENT, 0)
        self.loss.setContentsMargins(_INDENT, 0, _INDENT, _INDENT)
        self.setProperty("look", "card")
        self.setLayout(column(heading, self.chips, self.loss, spacing=0))
        self.setContentsMargins(2, _INDENT, 2, 2)
        warning = tr("Loses information.") + " " + tokenizer.loss
        show_text(self.loss, "" if tokenizer.lossless else warning)

    def draw(self, font: QFont, width: float) -> SizedDrawing:
        heading = f"{self._name}  ·  {self._total}"
        title = text_line(heading, scaled_font(font, 1, bold=True), self._theme.colour("text"), width)
        return stacked([title, chips_drawing(self._theme, self.chips.chips, font, width)], _INDENT)


def _chips(cutting: Cutting) -> list[Chip]:
    """Chips without IDs, lit where the tokenizers disagree."""
    chips = token_chips(cutting.tokenizer, cutting.ids)
    return [
        chip._replace(caption="", look=chip.look or ("" if agreed else "lit"))
        for chip, agreed in zip(chips, cutting.agreed, strict=True)
    ]


def _key_text() -> str:
    return tr("A heavy outline marks where they disagree.")


class SideBySide(Pane):
    def __init__(self, workspace: Workspace, names: Callable[[], list[str]]) -> None:
        super().__init__(
            workspace, workspace.selection_changed, workspace.edited, workspace.document_changed, delay=200
        )
        self._names = names
        # A selection made by picking chips here, which must not replace the text that is compared.
        self._own_selection: tuple[Position, Position] | None = None
        self.rows: list[CuttingRow] = []
        self._list = column()
        note = label(tr("The selection, or the words at the cursor.") + " " + _key_text(), "muted", wrap=True)
        self.heading = row((note, 1))
        self.setLayout(column(self.heading, (scrolling(column(self._list, None)), 1)))

    def picture(self) -> Picture | None:
        if not any(each.chips.chips for each in self.rows):
            return None
        return Picture(tr("One text, as each tokenizer cuts it"), _key_text(), self._draw_rows)

    def _draw_rows(self, font: QFont, width: float) -> SizedDrawing:
        return stacked([each.draw(font, width) for each in self.rows], _GAP_IN_PICTURE)

    def refresh(self) -> None:
        document = self.workspace.document
        made_here = document.selection == self._own_selection
        self._own_selection = None
        if made_here:
            return
        start, end = document.selection
        if start == end:
            start, end = self._around(start)
        furthest = Position(start + _MOST_UNITS_PER_CHARACTER * _LONGEST_SELECTION)
        shown = document.shown_text(start, min(end, furthest))
        text = unfold(shown)[:_LONGEST_SELECTION]
        catalog = self.workspace.services.catalog
        names = self._names()

        def work(_: Task) -> list[Cutting]:
            return side_by_side([catalog.load(name) for name in names], text)

        excerpt = _Excerpt(start, PositionMap(shown))
        self.workspace.tasks.run(self, "compare", work, partial(self._show, excerpt))

    def _around(self, cursor: Position) -> tuple[Position, Position]:
        """The words around the cursor, or on an empty line those that end the paragraph above."""
        block = self.workspace.document.qt.findBlock(cursor)
        while not block.text() and block.previous().isValid():
            block = block.previous()
        text = block.text()
        paragraph = _Excerpt(Position(block.position()), PositionMap(text))
        within = Position(min(cursor - paragraph.origin, utf16_length(text)))
        start, end = words_around(text, paragraph.places.offset(within))
        return paragraph.position(start), paragraph.position(end)

    def _show(self, excerpt: _Excerpt, cuttings: list[Cutting]) -> None:
        for old in self.rows:
            old.hide()
            old.deleteLater()
        self.rows = []
        for cutting in cuttings:
            made = CuttingRow(self.workspace.theme, cutting)
            made.chips.picked.connect(partial(self._select, excerpt, cutting))
            self.rows.append(made)
            self._list.addWidget(made)

    def _select(self, excerpt: _Excerpt, cutting: Cutting, first: int, stop: int) -> None:
        start, _ = cutting.ranges[first]
        _, end = cutting.ranges[stop - 1]
        self._own_selection = (excerpt.position(Offset(start)), excerpt.position(Offset(end)))
        self.workspace.document.select(*self._own_selection)
