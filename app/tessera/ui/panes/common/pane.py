"""The base of the panes that refresh when what they watch has changed."""

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.timers import later


class Pane(QWidget):
    """A view that refreshes once what it watches has been still for a moment, and only while it is seen."""

    def __init__(self, workspace: Workspace, *watched: SignalInstance, delay: int = 120) -> None:
        super().__init__()
        self.workspace = workspace
        self._delay = delay
        self._timer = later(self, delay, self.refresh)
        for signal in watched:
            signal.connect(self.schedule)

    def schedule(self) -> None:
        if self.is_watched():
            self._timer.start(self._delay)

    def is_watched(self) -> bool:
        return self.isVisible()

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start(0)
