"""The selection, or the cursor's paragraph, as each tokenizer cuts it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tessera.indexing.folds import unfold, utf16_length
from tessera.indexing.positions import Offset, Position, PositionMap
from tessera.language import tr
from tessera.tokenizing.comparing import Cutting, side_by_side
from tessera.ui.panes.common.pane import Pane, scrolling
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import column, label, row, show_text
from tessera.ui.widgets.chips import ChipView, token_chips
from tessera.ui.widgets.theme import Theme

_LONGEST_SELECTION, _AROUND_CURSOR = 400, 90


class CuttingRow(QWidget):
    def __init__(self, theme: Theme, cutting: Cutting) -> None:
        super().__init__()
        tokenizer = cutting.tokenizer
        self.chips = ChipView(theme, tokenizer.name, rows=0)
        chips = zip(token_chips(tokenizer, cutting.ids), cutting.agreed, strict=True)
        self.chips.set_chips(
            [chip._replace(caption="", look="faded" if agreed else chip.look) for chip, agreed in chips]
        )
        self.loss = label(look="muted", wrap=True)
        heading = row(
            label(tokenizer.name, "strong"), None, label(tr("{0:,} tokens").format(len(cutting.ids)))
        )
        self.setLayout(column(heading, self.chips, self.loss, spacing=2))
        show_text(self.loss, tokenizer.loss and tr("Loses information. {0}").format(tokenizer.loss))


class SideBySide(Pane):
    def __init__(self, workspace: Workspace, names: Callable[[], list[str]]) -> None:
        super().__init__(
            workspace, workspace.selection_changed, workspace.edited, workspace.document_changed, delay=200
        )
        self._names = names
        self._own_selection: tuple[Position, Position] | None = None
        self.rows: list[CuttingRow] = []
        self._list = column(spacing=10)
        note = label(
            tr("Coloured tokens are where they disagree. Select text to compare just that."),
            "muted",
            wrap=True,
        )
        self.setLayout(column(scrolling(column(self._list, note, None))))

    def refresh(self) -> None:
        document, catalog, names = self.workspace.document, self.workspace.services.catalog, self._names()
        start, end = document.selection
        own, self._own_selection = self._own_selection, None
        if own == (start, end):
            return
        if start == end:
            block = document.qt.findBlock(start)
            while block.length() < 2 and block.previous().isValid():
                block = block.previous()
            start, end = self._sentence(Position(block.position()), block.text(), start)
        shown = document.shown_text(start, min(end, Position(start + 2 * _LONGEST_SELECTION)))
        text = unfold(shown)[:_LONGEST_SELECTION]
        self.workspace.tasks.run(
            self,
            "compare",
            lambda _: side_by_side(list(map(catalog.load, names)), text),
            partial(self._show, start, PositionMap(shown)),
        )

    def _sentence(self, origin: Position, paragraph: str, cursor: Position) -> tuple[Position, Position]:
        """Whole words of a paragraph, around the cursor."""
        place = len(
            self.workspace.document.shown_text(
                origin, min(cursor, Position(origin + utf16_length(paragraph)))
            )
        )
        low = max(0, min(place - _AROUND_CURSOR // 2, len(paragraph) - _AROUND_CURSOR))
        high = low + _AROUND_CURSOR
        low = low and (paragraph.find(" ", low, place) + 1 or low)
        if high < len(paragraph):
            high = max(paragraph.rfind(" ", place, high), 0) or high
        places = PositionMap(paragraph)
        return Position(origin + places.position(Offset(low))), Position(
            origin + places.position(Offset(min(high, len(paragraph))))
        )

    def _show(self, origin: Position, places: PositionMap, cuttings: list[Cutting]) -> None:
        for old in self.rows:
            old.hide()
            old.deleteLater()
        self.rows = [CuttingRow(self.workspace.theme, cutting) for cutting in cuttings]
        for made, cutting in zip(self.rows, cuttings, strict=True):
            made.chips.picked.connect(partial(self._select, origin, places, cutting))
            self._list.addWidget(made)

    def _select(self, origin: Position, places: PositionMap, cutting: Cutting, first: int, stop: int) -> None:
        start, end = (
            Position(origin + places.position(Offset(place)))
            for place in (cutting.ranges[first][0], cutting.ranges[stop - 1][1])
        )
        self._own_selection = (start, end)
        self.workspace.document.select(start, end)
