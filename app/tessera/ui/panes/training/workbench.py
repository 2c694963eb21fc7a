"""What the laboratory's tabs share: the runs, the one that is shown, and the size chosen for it."""

from PySide6.QtCore import QObject, Signal

from tessera.language import tr
from tessera.training.resizing import fixed_entries, full_size
from tessera.training.runs import TrainedRun
from tessera.ui.widgets.timers import later

_SETTLING_MS = 200


class Workbench(QObject):
    run_changed = Signal()
    # The run or its size has changed, and the slider has come to rest.
    settled = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.runs: list[TrainedRun] = []
        self.run: TrainedRun | None = None
        # How many of the run's learned tokens are kept.
        self.learned = 0
        # The user's own test passage, which outlasts a run. None until one is typed.
        self.typed: str | None = None
        self._kept: TrainedRun | None = None
        self._settling = later(self, _SETTLING_MS, self.settled.emit)

    @property
    def size(self) -> int:
        return fixed_entries(self.run.history) + self.learned if self.run else 0

    @property
    def is_resized(self) -> bool:
        return self.run is not None and self.size < full_size(self.run.history)

    def passage(self) -> str:
        if self.typed is not None:
            return self.typed
        return self.run.passage() if self.run else ""

    def show_run(self, run: TrainedRun | None) -> None:
        if run is self.run:
            return
        if run and run not in self.runs:
            self.runs.append(run)
        self.run = run
        self.keep(len(run.history.learned_tokens) if run else 0)
        self.run_changed.emit()

    def keep(self, learned: int) -> None:
        self.learned = learned
        self._kept = None
        self._settling.start()

    def kept(self) -> TrainedRun | None:
        """The run at the chosen size, which is what Finish and the exports use."""
        if self._kept is None and self.run:
            self._kept = self.run.kept_at(self.learned)
        return self._kept

    def describe_resizing(self) -> str:
        if self.run is None or not self.is_resized:
            return ""
        message = tr("You chose to keep {size:,} of its {full:,} entries. The exports have that size too.")
        return message.format(size=self.size, full=full_size(self.run.history))
