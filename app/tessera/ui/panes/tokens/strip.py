"""The row of tokens around the cursor."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QSizePolicy, QWidget

from tessera.language import tr
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import button, choice, choose, column, label, later, named, row
from tessera.ui.widgets.chips import ChipView, token_chips

_NARROWEST_CHIP = 22
_MOST_WRAPPED = 400


class TokenStrip(QWidget):
    """Only the tokens in view become chips; the scroll bar runs over the whole document."""

    def __init__(self, workspace: Workspace, *, wrap: bool = False) -> None:
        """With `wrap`, for a lesson's short text, it shows the tokens from the start in several rows."""
        super().__init__()
        self._workspace = workspace
        self._first = 0
        self._wrap = wrap
        self.view = ChipView(workspace.theme, tr("Tokens around the cursor"), wrap=wrap)
        self.bar = named(QScrollBar(Qt.Orientation.Horizontal), tr("Scroll the tokens"))
        self.place = label(look="muted")
        self.place.setMinimumWidth(1)  # or a long total would push the window off a projector's screen
        modes = [(tr("Pieces and IDs"), "both"), (tr("Pieces"), "pieces"), (tr("IDs"), "ids")]
        self.mode = choice(tr("What the token strip shows"), modes)
        self.mode.setMinimumContentsLength(12)
        choose(self.mode, workspace.services.settings.strip)
        self.copy_button = button(tr("Copy IDs"), self.copy_ids)
        self.copy_button.setToolTip(tr("Copy the IDs of the selection, or of the whole text"))
        header = row(label(tr("Tokens"), "strong"), self.place, None, self.mode, self.copy_button)
        self.setLayout(column(header, (self.view, 1), self.bar, spacing=4))
        self.setContentsMargins(10, 6, 10, 0)
        self.bar.setVisible(not wrap)
        self.setSizePolicy(
            QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding if wrap else QSizePolicy.Policy.Fixed
        )
        # A moment after the keystroke, so that the text is painted first.
        self._timer = later(self, 30, self._follow_cursor)
        workspace.tokens_changed.connect(self._schedule)
        workspace.selection_changed.connect(self._schedule)
        self.mode.currentIndexChanged.connect(self._change_mode)
        self.bar.valueChanged.connect(self._fill)
        self.view.copy_requested.connect(self.copy_ids)
        self.view.picked.connect(self._select_in_text)

    def copy_ids(self) -> None:
        index = self._workspace.document.counted
        if index is None:
            self._workspace.announced.emit(tr("Still counting. Try again in a moment."))
            return
        start, end = self._workspace.document.selection
        numbers = index.numbers_between(start, end) if end > start else range(index.total)
        ids = index.ids()[numbers.start : numbers.stop]

        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._workspace.announced.emit(tr("IDs copied: {0:,}.").format(len(ids)))

        parts = (", ".join(map(str, ids[at : at + 50_000].tolist())) for at in range(0, len(ids), 50_000))
        self._workspace.tasks.run(self, "copy", lambda _: f"[{', '.join(parts)}]", copy)

    def showEvent(self, event: QShowEvent) -> None:
        self._schedule()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._schedule()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.bar.setValue(self.bar.value() - round((event.angleDelta().x() + event.angleDelta().y()) / 40))

    def _schedule(self) -> None:
        if not self._timer.isActive() and self.isVisible():
            self._timer.start()

    def _change_mode(self) -> None:
        self._workspace.services.settings.strip = self.mode.currentData()
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        index = self._workspace.document.counted
        numbers = self._workspace.document.current_tokens()
        self.bar.setRange(0, max(0, index.total - 1) if index and not self._wrap else 0)
        self._fill()
        fitting = sum(rect.right() < self.view.viewport().width() for rect in self.view.rects)
        self.bar.setPageStep(max(1, fitting))
        if index and fitting == index.total:
            self.bar.setMaximum(0)
        if not (index and numbers):
            self.place.clear()
            return
        in_view = range(
            self._first + (self._first > 0), self._first + fitting - (fitting < len(self.view.rects))
        )
        if numbers[0] not in in_view and numbers[-1] not in in_view:
            self.bar.setValue(numbers[0] - self.view.viewport().width() // 170)
        text = tr("{0:,} of {2:,}") if len(numbers) == 1 else tr("{0:,} to {1:,} of {2:,}")
        self.place.setText(text.format(numbers.start + 1, numbers.stop, index.total))

    def _fill(self) -> None:
        index = self._workspace.document.counted
        if index is None:
            self.view.set_chips([])
            return
        self._first = first = self.bar.value()
        span = index.numbered(
            first, first + (_MOST_WRAPPED if self._wrap else self.view.width() // _NARROWEST_CHIP + 1)
        )
        chips = token_chips(index.tokenizer, span.ids.tolist())
        if self.mode.currentData() != "both":
            ids_only = self.mode.currentData() == "ids"
            chips = [
                chip._replace(text=chip.caption if ids_only else chip.text, caption="") for chip in chips
            ]
        numbers = self._workspace.document.current_tokens()
        self.view.set_chips(chips, range(numbers.start - first, numbers.stop - first))

    def _select_in_text(self, start: int, stop: int) -> None:
        self._workspace.document.select_tokens(range(self._first + start, self._first + stop))
