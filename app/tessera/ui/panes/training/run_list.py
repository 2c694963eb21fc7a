"""The runs that can be compared, to tick: those of this window, and then the stored ones."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from tessera.language import tr
from tessera.tokenizing.library import Stored
from tessera.training.resizing import full_size
from tessera.training.runs import TrainedRun, read_run
from tessera.ui.panes.training.run_texts import (
    algorithm_name,
    describe_entries,
    describe_method,
)
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.graphs import MOST_CURVES
from tessera.ui.widgets.labels import plain_tooltip

_TICKED = Qt.CheckState.Checked
_UNTICKED = Qt.CheckState.Unchecked


class RunList(QListWidget):
    changed = Signal()
    refused = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        # A stored run is read when it is first ticked, and then takes its entry's place.
        self._rows: list[TrainedRun | Stored] = []
        self._own_count = 0
        self.setAccessibleName(tr("Runs to compare"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAlternatingRowColors(True)
        self.itemChanged.connect(self._follow_tick)
        self.itemActivated.connect(self._toggle)

    def offer(self, runs: list[TrainedRun], stored: list[Stored]) -> None:
        """List those that are new. The latest runs are ticked, and a stored one if there is but one run."""
        if not self._rows:
            for entry in stored:
                self._insert(self.count(), entry)
        new_runs = runs[self._own_count :]
        for run in new_runs:
            self._insert(self._own_count, run)
            if len(self._ticked_rows()) == MOST_CURVES:
                self.item(self._ticked_rows()[0]).setCheckState(_UNTICKED)
            self.item(self._own_count).setCheckState(_TICKED)
            self._own_count += 1
        if new_runs and len(runs) == 1 and stored:
            self.item(self._likest_row(runs[0])).setCheckState(_TICKED)

    def ticked(self) -> list[TrainedRun]:
        rows = (self._rows[number] for number in self._ticked_rows())
        return [run for run in rows if isinstance(run, TrainedRun)]

    def _likest_row(self, run: TrainedRun) -> int:
        """A stored run of the same corpus, or else the first stored one."""
        for number, entry in enumerate(self._rows):
            if isinstance(entry, Stored) and entry.particulars.corpus == run.corpus:
                return number
        return self._own_count

    def _ticked_rows(self) -> list[int]:
        return [number for number in range(self.count()) if self.item(number).checkState() is _TICKED]

    def _insert(self, number: int, entry: TrainedRun | Stored) -> None:
        item = QListWidgetItem()
        item.setCheckState(_UNTICKED)
        _describe(item, entry)
        self._rows.insert(number, entry)
        self.insertItem(number, item)

    def _toggle(self, item: QListWidgetItem) -> None:
        item.setCheckState(_UNTICKED if item.checkState() is _TICKED else _TICKED)

    def _follow_tick(self, item: QListWidgetItem) -> None:
        entry = self._rows[self.row(item)]
        if len(self._ticked_rows()) > MOST_CURVES:
            self._refuse(item, tr("Up to {most} runs can be compared at once.").format(most=MOST_CURVES))
        elif isinstance(entry, Stored) and item.checkState() is _TICKED:
            self._workspace.tasks.run(
                self,
                f"read {entry.folder}",
                lambda _: read_run(entry),
                partial(self._take, item),
                failed=partial(self._refuse, item),
            )
        else:
            self.changed.emit()

    def _take(self, item: QListWidgetItem, run: TrainedRun) -> None:
        self._rows[self.row(item)] = run
        _describe(item, run)
        self.changed.emit()

    def _refuse(self, item: QListWidgetItem, problem: str) -> None:
        item.setCheckState(_UNTICKED)
        self.refused.emit(problem)


def _describe(item: QListWidgetItem, entry: TrainedRun | Stored) -> None:
    if isinstance(entry, TrainedRun):
        size = full_size(entry.history)
        algorithm = algorithm_name(entry.history)
        corpus = entry.corpus
        item.setToolTip(plain_tooltip(f"{corpus}\n{describe_method(entry.history, size)}".strip()))
    else:
        algorithm, size, corpus = entry.particulars
    facts = f"{algorithm}, {describe_entries(size)}" if size else ""
    item.setText("\n".join(line for line in (entry.name, facts, corpus) if line))
