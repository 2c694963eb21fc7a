"""A tab of the laboratory that is built when it is first shown, and does no work while it is hidden."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar, runtime_checkable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from tessera.training.runs import TrainedRun
from tessera.ui.panes.training.workbench import Workbench
from tessera.ui.widgets.layouts import column


@runtime_checkable
class Steppable(Protocol):
    def advance(self, direction: int) -> bool:
        """Take the clicker's step forwards or back. Gives False if there is none to take."""


class BenchView(QWidget):
    def show_run(self, run: TrainedRun) -> None:
        """Called each time that the tab comes into sight, and for a new run while it is."""
        raise NotImplementedError

    def advance(self, direction: int) -> bool:
        raise NotImplementedError


_View = TypeVar("_View", bound=BenchView)


class BenchTab(QWidget, Generic[_View]):
    def __init__(self, bench: Workbench, build: Callable[[], _View]) -> None:
        super().__init__()
        self.view: _View | None = None
        self._bench = bench
        self._build = build
        self._layout = column()
        self.setLayout(self._layout)
        bench.run_changed.connect(self._follow)

    def advance(self, direction: int) -> bool:
        return self.view is not None and self.view.advance(direction)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if self._bench.run is None or not self.isVisible():
            return
        if self.view is None:
            self.view = self._build()
            self._layout.addWidget(self.view)
            self.view.show()
        self.view.show_run(self._bench.run)
