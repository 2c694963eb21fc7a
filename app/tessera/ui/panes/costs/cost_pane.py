"""What the job costs and whether it fits, for the chosen model and for all of them."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton

from tessera.errors import TesseraError
from tessera.indexing.positions import START, Position
from tessera.language import tr
from tessera.pricing.estimates import Estimate, estimate
from tessera.quoting.counting import method_for
from tessera.quoting.drafts import Draft, make_draft
from tessera.quoting.reports import Report, highlighted_html
from tessera.ui.panes.common.exporting import export
from tessera.ui.panes.common.pane import Pane, scrolling, sub_views
from tessera.ui.panes.costs.estimate_view import EstimateView
from tessera.ui.panes.costs.job_form import JobForm
from tessera.ui.panes.costs.model_table import ModelTable
from tessera.ui.panes.costs.price_dialogs import CurrencyDialog, ModelDialog
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import column, label, row, show_text
from tessera.ui.widgets.folders import usual_folder
from tessera.ui.widgets.printing import pdf_from_html

_Counts = dict[str, tuple[int, int]]


class CostPane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        watched = (
            workspace.edited,
            workspace.document_changed,
            workspace.model_changed,
            workspace.prices_changed,
            workspace.scope_changed,
            workspace.tokenizer_changed,
        )
        super().__init__(workspace, *watched, delay=350)
        self.report: Report | None = None
        self._subject: tuple[object, ...] = ()
        self._draft: Draft | None = None
        self._counts: _Counts = {}
        self.form = JobForm(workspace.services.settings)
        self.view = EstimateView(workspace.theme)
        self.models = ModelTable(workspace, self.form)
        self.footnote = label(wrap=True)
        pages = {
            tr("This model"): scrolling(column(self.view, self.form, None)),
            tr("All models"): self.models,
        }
        self.views, stack = sub_views(tr("Cost view"), pages)
        prices, reports = QPushButton(tr("Prices")), QPushButton(tr("Export"))
        self.price_menu, self.export_menu = QMenu(prices), QMenu(reports)
        self.price_menu.addAction(tr("Edit This Model’s Prices…"), self.edit_model)
        self.price_menu.addAction(tr("Add a Model…"), lambda: ModelDialog(workspace, None, self).open())
        self.price_menu.addAction(tr("Import a Newer Table…"), self.import_table)
        self.price_menu.addAction(tr("Currency…"), lambda: CurrencyDialog(workspace, self).open())
        self.export_menu.addAction(tr("Estimate and Outline as PDF…"), partial(self.export, "pdf"))
        self.export_menu.addAction(tr("Estimate and Outline as CSV…"), partial(self.export, "csv"))
        self.export_menu.addAction(tr("Highlighted Text as HTML…"), partial(self.export, "html"))
        prices.setMenu(self.price_menu)
        reports.setMenu(self.export_menu)
        self.setLayout(column(row(self.views, None, prices, reports), (stack, 1), self.footnote, margin=10))
        self.views.currentChanged.connect(self.refresh)
        self.view.jump_requested.connect(self._jump)
        self.view.split_requested.connect(self._split)
        self.view.fitting_requested.connect(self._list_fitting)
        self.form.changed.connect(self.refresh)
        workspace.selection_changed.connect(self._follow_selection)
        workspace.state_changed.connect(self.schedule)

    def is_watched(self) -> bool:
        return self.isVisible() or self.workspace.document.overflow is not None  # that mark is in the editor

    def refresh(self) -> None:
        workspace, document, services = self.workspace, self.workspace.document, self.workspace.services
        if document.busy:
            self.view.show_waiting(tr("Opening…"))
            return
        start, end = document.selection
        left_out = (
            [(START, start), (end, document.length)]
            if self.form.scope.currentData() == "selection"
            else document.left_out()
        )
        instructions, skip_notes, special = (
            self.form.instructions.toPlainText(),
            self.form.skip_notes.isChecked(),
            workspace.allow_special,
        )
        subject = (document, document.revision, left_out, instructions, skip_notes, special)
        if subject != self._subject:
            self._subject, self._draft, self._counts = subject, None, {}
        models = [workspace.model, *(services.prices.models.values() if self.views.currentIndex() else ())]
        wanted = list(dict.fromkeys(method_for(model).counter for model in models))
        wanted[1:] = sorted(wanted[1:], key=lambda counter: counter.startswith("ctok"))  # the slow ones last
        shown, known, counts = document.shown_snapshot(), self._draft, dict(self._counts)
        if (index := document.counted) and not (left_out or skip_notes or instructions):
            counts[workspace.tokenizer_name] = (index.total, 0)

        def work(task: Task) -> tuple[Draft, _Counts]:
            draft = known or make_draft(shown(), left_out, skip_notes=skip_notes)
            text, count = (
                draft.text(),
                partial(services.counters.count, allow_special=special, checkpoint=task.checkpoint),
            )
            for counter in (counter for counter in wanted if counter not in counts):
                try:
                    counts[counter] = (count(counter, [text]), count(counter, [instructions]))
                except TesseraError:
                    if counter == wanted[0]:
                        raise
                task.report((draft, dict(counts)), always=counter != wanted[-1])
            return draft, counts

        if known and all(counter in counts for counter in wanted):
            workspace.tasks.cancel(self, "count")
            self._show((known, counts))
        else:
            self.view.show_waiting(tr("Counting for {0}…").format(workspace.model.name))
            workspace.tasks.run(
                self, "count", work, self._show, failed=self.view.show_waiting, progress=self._show
            )

    def edit_model(self) -> None:
        chosen = self.models.current() if self.views.currentIndex() else ""
        ModelDialog(
            self.workspace, self.workspace.services.prices.models.get(chosen, self.workspace.model), self
        ).open()

    def import_table(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self,
            tr("Import a price table"),
            str(usual_folder(self.workspace.services.settings)),
            tr("Price table (*.json)"),
        )
        if name:
            try:
                self.workspace.services.price_book.import_table(Path(name))
            except TesseraError as error:
                self.workspace.tasks.failed.emit(str(error))
            self.workspace.prices_changed.emit()

    def export(self, kind: str) -> None:
        workspace, document, tokenizer = self.workspace, self.workspace.document, self.workspace.tokenizer
        name = f"{Path(document.title).stem} {tr('tokens') if kind == 'html' else tr('estimate')}.{kind}"
        if (
            self.report is None
            or tokenizer is None
            or self._subject[:2] != (document, document.revision)
            or self.report.model != workspace.model
            or method_for(workspace.model).counter not in self._counts
        ):
            workspace.announced.emit(tr("Still counting. Try again in a moment."))
        elif kind == "html":
            text, title, special = document.snapshot(), document.title, workspace.allow_special
            export(
                self,
                workspace,
                name,
                lambda: highlighted_html(title, tokenizer, text(), allow_special=special),
            )
        else:
            sections = list(zip(document.sections, document.ticked(), strict=True))
            report = self.report._replace(sections=sections, outline_tokenizer=document.sections_counter)
            if self.form.scope.currentData() == "selection":
                report = report._replace(title=tr("A selection from {0}").format(report.title), sections=())
            make = report.csv if kind == "csv" else lambda: pdf_from_html(report.html(), report.title)
            export(self, workspace, name, make, draws=kind == "pdf")

    def _follow_selection(self) -> None:
        if self.form.scope.currentData() == "selection":
            self.schedule()

    def _show(self, result: tuple[Draft, _Counts]) -> None:
        self._draft, self._counts = draft, counts = result
        workspace, services, model = self.workspace, self.workspace.services, self.workspace.model
        old = services.prices.is_old()
        note = tr("These prices date from {0} and may well have changed.") if old else tr("Prices as of {0}.")
        note += " " + tr("Hidden reasoning tokens, tools and images are not counted.")
        show_text(
            self.footnote,
            f"{note.format(services.prices.date)} {services.price_book.problem}".strip(),
            "warning" if old or services.price_book.problem else "muted",
        )
        self.form.skip_notes.setVisible(draft.has_notes)
        if self.views.currentIndex():
            self.models.show_counts(counts)
        counter = method_for(model).counter
        if counter not in counts or self._subject[:2] != (workspace.document, workspace.document.revision):
            return
        document, job = workspace.document, self.form.job(*counts[counter])
        self.report = report = Report(
            document.title, model, job, estimate(model, job), services.currency, services.prices.date
        )
        self.form.show_reply(job.reply)
        room = self._room(report, lambda result: result.over > 0) if report.estimate.over else job.draft
        self.view.show_report(report, room)
        workspace.tasks.cancel(document, "overflow")
        if not (report.estimate.over and job.draft):
            document.mark_overflow(None)
            return

        def locate(_: Task) -> Position:
            return draft.editor_position(
                services.counters.offset_past(counter, draft.text(), max(0, room)) or 0
            )

        workspace.tasks.run(
            document, "overflow", locate, partial(document.mark_overflow, tokens_over=report.estimate.over)
        )

    def _room(self, report: Report, fails: Callable[[Estimate], bool]) -> int:
        """The longest draft that passes. It is searched for, as a rewrite's reply shrinks with the draft."""
        return (
            bisect_left(
                range(report.job.draft + 1),
                True,
                key=lambda size: fails(estimate(report.model, self.form.job(size, report.job.instructions))),
            )
            - 1
        )

    def _split(self) -> None:
        if report := self.report:
            whole_reply = self._room(report, lambda result: result.over > 0 or result.reply_too_long)
            room = whole_reply if whole_reply > 0 else self._room(report, lambda result: result.over > 0)
            self.workspace.split_requested.emit(room)

    def _list_fitting(self) -> None:
        self.models.show_fitting()
        self.views.setCurrentIndex(1)

    def _jump(self) -> None:
        document = self.workspace.document
        if document.overflow is not None:
            document.move_cursor(Position(document.overflow.position()))
