"""Compare runs: tick some, and see their curves, their tokens or one text cut by each."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy

from tessera.language import tr
from tessera.training.runs import TrainedRun
from tessera.ui.panes.common.picture_button import PictureButton
from tessera.ui.panes.training.bench_tab import BenchView
from tessera.ui.panes.training.comparison_pages import ComparisonPage, CurvesPage, CutsPage, TokensPage
from tessera.ui.panes.training.run_list import RunList
from tessera.ui.panes.training.workbench import Workbench
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.drawings import Picture
from tessera.ui.widgets.labels import label, show_text
from tessera.ui.widgets.layouts import column, row, sub_views


class ComparisonView(BenchView):
    def __init__(self, workspace: Workspace, bench: Workbench) -> None:
        super().__init__()
        self._catalog = workspace.services.catalog
        self._bench = bench
        self.runs = RunList(workspace)
        self.runs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.advice = label(wrap=True)
        self.curves = CurvesPage(workspace, bench)
        self.tokens = TokensPage(workspace)
        self.cuts = CutsPage(workspace, bench)
        self._pages: dict[str, ComparisonPage] = {
            tr("Curves"): self.curves,
            tr("Shared tokens"): self.tokens,
            tr("One text"): self.cuts,
        }
        self.tabs, stack = sub_views(tr("Ways to compare"), self._pages)
        picture = PictureButton(workspace, tr("Picture of the comparison"), self._picture)
        picture.tell = self._tell
        left = column(label(tr("Tick the runs to compare"), "strong", wrap=True), (self.runs, 1), spacing=4)
        right = column(row(self.tabs, None, picture), self.advice, (stack, 1), spacing=4)
        self.setLayout(row((left, 2), (right, 5), spacing=14))

        self.runs.changed.connect(self._compare)
        self.runs.refused.connect(partial(self._tell, went_well=False))
        self.tabs.currentChanged.connect(self._compare)

    def show_run(self, run: TrainedRun) -> None:
        stored = [entry for entry in self._catalog.stored().values() if entry.trained]
        self.runs.offer(self._bench.runs, [entry for entry in stored if entry.folder != run.folder])
        self._compare()

    def advance(self, direction: int) -> bool:
        wanted = self.tabs.currentIndex() + direction
        self.tabs.setCurrentIndex(wanted)
        return self.tabs.currentIndex() == wanted

    def _tell(self, message: str, went_well: bool) -> None:
        show_text(self.advice, message, "good" if went_well else "bad")

    def _page(self) -> ComparisonPage:
        return list(self._pages.values())[self.tabs.currentIndex()]

    def _picture(self) -> Picture | None:
        return self._page().picture()

    def _compare(self) -> None:
        runs = self.runs.ticked()
        show_text(self.advice, self._advice(len(runs)), "info")
        self._page().compare(runs)

    def _advice(self, ticked: int) -> str:
        if ticked > 1:
            return ""
        if self.runs.count() > 1:
            return tr("Tick two runs or more to compare them.")
        if self._bench.run and self._bench.run.folder:
            return tr("This is your only run. Train another tokenizer, and it will be listed here.")
        return tr("For a second run, press Back, change the method, and press Next.")
