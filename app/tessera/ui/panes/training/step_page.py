"""What the tabs that keep in step with the replay have in common."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSlider, QWidget

from tessera.language import tr
from tessera.training.history import History
from tessera.training.narration import facts_at
from tessera.ui.panes.training.bench_tab import Steppable
from tessera.ui.panes.training.stepper import Stepper
from tessera.ui.widgets.buttons import IconButton
from tessera.ui.widgets.chips import Chip, piece_chip
from tessera.ui.widgets.labels import label, named
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.theme import Theme


def run_chip(history: History, token: str) -> Chip:
    """A token of a run, in the colour that it has in the finished tokenizer."""
    return piece_chip(history.shown(token), history.token_ids.get(token))


class StepControls(QWidget):
    """Buttons and a slider that move another slider, and follow it."""

    def __init__(self, theme: Theme, leader: QSlider) -> None:
        super().__init__()
        self._leader = leader
        self.slider = named(QSlider(Qt.Orientation.Horizontal), tr("Training step"))
        self.facts = label(look="muted")
        buttons = [
            IconButton(theme, "skip-back", tr("To the start"), partial(leader.setValue, 0)),
            IconButton(theme, "chevron-left", tr("Step back"), partial(self.advance, -1)),
            IconButton(theme, "chevron-right", tr("Step forward"), partial(self.advance, 1)),
            IconButton(theme, "skip-forward", tr("To the end"), lambda: leader.setValue(leader.maximum())),
        ]
        self.setLayout(row(row(*buttons, spacing=2), (self.slider, 1), self.facts))
        self.slider.valueChanged.connect(leader.setValue)

    def advance(self, steps: int) -> bool:
        before = self._leader.value()
        self._leader.setValue(before + steps)
        return self._leader.value() != before

    def show_step(self, history: History, position: int) -> None:
        self.slider.blockSignals(True)  # or a new range would move the leader
        self.slider.setRange(0, history.last_position)
        self.slider.setValue(position)
        self.slider.blockSignals(False)
        self.facts.setText(facts_at(history, position))


class StepView(QWidget):
    """A run at one position, with controls that move it."""

    def show_step(self, history: History, position: int) -> None:
        raise NotImplementedError


class StepPage(QWidget):
    """Builds its view when first shown, and does no work while another tab is in front."""

    def __init__(self, stepper: Stepper, build: Callable[[], StepView]) -> None:
        super().__init__()
        self.view: StepView | None = None
        self._stepper = stepper
        self._build = build
        self._history: History | None = None
        self._waiting = label(look="muted", wrap=True)
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._column = column(self._waiting)
        self.setLayout(self._column)
        stepper.moved.connect(self._follow)

    def show_history(self, history: History) -> None:
        self._history = history
        self._follow()

    def advance(self, direction: int) -> bool:
        return isinstance(self.view, Steppable) and self.view.advance(direction)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        history = self._history
        # The stepper is hidden while another run is being trained, and has no history while it changes over.
        if history is None or self._stepper.isHidden() or history is not self._stepper.history:
            self._cover(tr("This appears when training has finished."))
            return
        if self._stepper.is_voting:
            self._cover(tr("This would give the answers away. To see it, switch off “Class vote” in Replay."))
            return
        if self.view is None:
            self.view = self._build()
            self._column.addWidget(self.view)
        self._waiting.hide()
        self.view.show()
        self._column.activate()  # so that a new view knows its size before it scrolls
        self.view.show_step(history, self._stepper.slider.value())

    def _cover(self, reason: str) -> None:
        self._waiting.setText(reason)
        self._waiting.show()
        if self.view:
            self.view.hide()
