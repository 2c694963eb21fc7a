"""The menu that saves the quote, or the text with its tiles."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton

from tessera.language import tr
from tessera.ui.panes.common.exporting import export
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.printing import pdf_from_html


class ExportButton(QPushButton):
    """The reports are imported on first use, as their template library is slow to load."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Export"))
        self._workspace = workspace
        menu = QMenu(self)
        menu.addAction(tr("Estimate as PDF…"), self.save_pdf)
        menu.addAction(tr("Estimate as CSV…"), self.save_csv)
        menu.addAction(tr("Highlighted Text as HTML…"), self.save_tiled_page)
        self.setMenu(menu)

    def save_pdf(self) -> None:
        from tessera.quoting.reports import report_html, report_title

        job = self._workspace.quote.current_job
        if job is None:
            self._say_not_ready()
            return
        title = report_title(self._workspace.document.title, job.quote)
        make = partial(pdf_from_html, report_html(title, job, self._workspace.quote.spread), title)
        export(self, self._workspace, f"{self._report_name()}.pdf", make, draws=True)

    def save_csv(self) -> None:
        from tessera.quoting.reports import report_csv, report_title

        job = self._workspace.quote.current_job
        if job is None:
            self._say_not_ready()
            return
        title = report_title(self._workspace.document.title, job.quote)
        export(
            self,
            self._workspace,
            f"{self._report_name()}.csv",
            partial(report_csv, title, job, self._workspace.quote.spread),
        )

    def save_tiled_page(self) -> None:
        from tessera.quoting.tiled_page import tiled_page

        document = self._workspace.document
        tokenizer = self._workspace.tokenizer
        if tokenizer is None or not document.ready:
            self._say_not_ready()
            return
        text = document.snapshot()
        make = partial(tiled_page, document.title, tokenizer, allow_special=self._workspace.allow_special)
        name = tr("{title} tokens").format(title=Path(document.title).stem)
        export(self, self._workspace, f"{name}.html", lambda: make(text()))

    def _report_name(self) -> str:
        return tr("{title} estimate").format(title=Path(self._workspace.document.title).stem)

    def _say_not_ready(self) -> None:
        self._workspace.announced.emit(
            self._workspace.quote.problem or tr("Still counting. Try again in a moment.")
        )
