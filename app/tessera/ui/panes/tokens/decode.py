"""From IDs back to text, in any order and with any tokenizer."""

import random
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.tokenizing.id_lists import parse_ids
from tessera.ui.panes.common.pane import Pane, TokenizerChoice
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import boxed, button, column, label, row, show_text, text_area
from tessera.ui.widgets.chips import Chip, ChipView, token_chips

_MOST_CHIPS = 600
_MOST_SELECTED = 5000


class _ReorderableChips(ChipView):
    moved = Signal(int, int)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        target = self.chip_at(event.position())
        if target is not None and self.selection and event.buttons() & Qt.MouseButton.LeftButton:
            held, under = self.rects[self.selection[0]], self.rects[target]
            # Swap only once the pointer would still be on the held chip, or the two would flicker.
            reach = (
                event.position().x() - under.left()
                if target < self.selection[0]
                else under.right() - event.position().x()
            )
            if target != self.selection[0] and reach <= held.width():
                self.moved.emit(self.selection[0], target)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step and self.selection and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.moved.emit(self.selection[0], min(max(self.selection[0] + step, 0), len(self.chips) - 1))
        else:
            super().keyPressEvent(event)


class DecodePane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace, workspace.tokenizer_changed, workspace.selection_changed, workspace.tokens_changed
        )
        self.ids: list[int] = []
        self._original: list[int] = []
        self._taken: tuple[object, ...] = ()
        self._typed = False
        self._unreadable = ""
        self.field = text_area(
            tr("Token IDs"), tr("Paste IDs here, such as [464, 11875] or 464 11875"), lines=2
        )
        self.tokenizer = TokenizerChoice(workspace, tr("Decode with"))
        self.tokenizer_row = boxed(row(label(tr("Decode with"), "muted"), (self.tokenizer, 1)))
        self.problem = label(look="bad", wrap=True)
        self.chips = _ReorderableChips(workspace.theme, tr("Tokens to reorder"), rows=2)
        self.chips.setToolTip(tr("Drag a token, or press Shift with an arrow key, to move it"))
        self.result = text_area(tr("Decoded text"))
        self.result.setReadOnly(True)
        self._resize_text()
        workspace.theme.changed.connect(self._resize_text)
        orders = [
            (tr("Reverse"), self._reverse),
            (tr("Shuffle"), self._shuffle),
            (tr("Restore"), self._restore),
        ]
        self.setLayout(
            column(
                self.field,
                self.problem,
                (self.chips, 1),
                row(
                    *(button(text, act) for text, act in orders),
                    None,
                    label(tr("Drag to reorder"), "muted"),
                ),
                self.tokenizer_row,
                (self.result, 1),
                margin=10,
            )
        )
        self.problem.hide()
        self.field.textChanged.connect(self._read_field)
        self.tokenizer.currentIndexChanged.connect(self._decode)
        self.chips.moved.connect(self._move)

    def refresh(self) -> None:
        """A selection in the editor brings its IDs. So does the start of the text, until some are typed."""
        document = self.workspace.document
        index, selected = document.counted, document.selection[1] > document.selection[0]
        source = (document, document.selection if selected else None)
        if index and index.total and source != self._taken and (selected or not (self._typed or self.ids)):
            places = document.current_tokens()[:_MOST_SELECTED] if selected else range(12)
            self._taken = source
            self.field.setPlainText(
                " ".join(map(str, index.numbered(places.start, places.stop).ids.tolist()))
            )
        self._decode()

    def _resize_text(self) -> None:
        self.result.setFont(self.workspace.theme.reading_font(13))

    def _read_field(self) -> None:
        self._typed, self._unreadable = True, ""
        try:
            self._original = parse_ids(self.field.toPlainText())
        except TesseraError as error:
            self._original, self._unreadable = [], str(error)
        self.ids = self._original
        self._decode()

    def _reorder(self, ids: list[int]) -> None:
        if self._unreadable:
            return
        self.field.blockSignals(True)
        self.field.setPlainText(" ".join(map(str, ids)))
        self.field.blockSignals(False)
        self.ids = ids
        self._decode()

    def _reverse(self) -> None:
        self._reorder(self.ids[::-1])

    def _shuffle(self) -> None:
        ids = self.ids
        while ids == self.ids and len(set(ids)) > 1:
            ids = random.sample(ids, len(ids))
        self._reorder(ids)

    def _restore(self) -> None:
        self._reorder(self._original)

    def _move(self, source: int, target: int) -> None:
        ids, chips = list(self.ids), list(self.chips.chips)
        ids.insert(target, ids.pop(source))
        chips.insert(target, chips.pop(source))
        self.chips.set_chips(chips, range(target, target + 1))
        self._reorder(ids)

    def _decode(self) -> None:
        load, ids = partial(self.workspace.services.catalog.load, self.tokenizer.chosen()), self.ids

        def work(_: Task) -> tuple[list[Chip], str, str]:
            tokenizer = load()
            chips = token_chips(tokenizer, ids[:_MOST_CHIPS])
            try:
                return chips, tokenizer.decode(ids), ""
            except TesseraError as error:
                return chips, "", str(error)

        self.workspace.tasks.run(self, "decode", work, self._show, failed=partial(show_text, self.problem))

    def _show(self, result: tuple[list[Chip], str, str]) -> None:
        chips, text, problem = result
        self.chips.set_chips(chips, self.chips.selection if len(chips) == len(self.chips.chips) else range(0))
        self.result.setPlainText(text)
        show_text(self.problem, self._unreadable or problem)
