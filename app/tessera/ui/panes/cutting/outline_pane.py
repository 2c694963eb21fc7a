"""Files, chapters and scenes, with their tokens and a box to tick for each."""

from bisect import bisect_right
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from tessera.language import tr
from tessera.pricing.money import charge
from tessera.pricing.prices import Accuracy
from tessera.quoting.counting import method_for
from tessera.quoting.sections import CountedSection, counted_sections, estimated_tokens_before
from tessera.ui.panes.cutting.outline_tree import OutlineTree
from tessera.ui.state.tasks import Task
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import button, column, label, later, plain_tooltip, row

_MOST_SECTIONS = 5000


class OutlinePane(QWidget):
    """It counts even while hidden, because having sections is what brings it into view."""

    sections_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.tree = OutlineTree(workspace.theme)
        self.total = label(wrap=True)
        ticks = row(
            button(tr("All"), lambda: self._tick(range(len(self.items)), True)),
            button(tr("None"), lambda: self._tick(range(len(self.items)), False)),
        )
        self.setLayout(column((self.tree, 1), self.total, ticks, margin=6, spacing=5))
        self._timer = later(self, 350, self.refresh)
        self._follow_soon = later(self, 120, self._follow_cursor)
        for signal in (workspace.tokens_changed, workspace.model_changed, workspace.prices_changed):
            signal.connect(self._timer.start)
        workspace.document_changed.connect(self._show)
        workspace.selection_changed.connect(self._follow_soon.start)
        workspace.marks_changed.connect(self._show_limit)
        self.tree.itemChanged.connect(self._toggled)
        self.tree.itemClicked.connect(self._go_to)
        self.tree.itemActivated.connect(self._go_to)

    @property
    def items(self) -> list[QTreeWidgetItem]:
        return self.tree.rows

    def refresh(self) -> None:
        workspace, document = self._workspace, self._workspace.document
        index, revision = document.counted, document.revision
        if index is None:
            return
        shown, places, files = index.snapshot(), index.token_counter(), document.file_starts()
        method, count = method_for(workspace.model), workspace.services.counters.count
        # Claude's tiles are a stand-in's, but what a chapter costs must come from Claude's own count.
        estimated = (
            method.accuracy == Accuracy.ESTIMATE and workspace.tokenizer_name == workspace.model.tokenizer
        )
        counter = method.counter if estimated else workspace.tokenizer_name
        first_time = not document.sections

        def work(task: Task) -> list[CountedSection]:
            text = shown()
            if estimated and first_time:  # something to find one's way by while the estimate is made
                task.report(counted_sections(text, files, places), always=True)
            estimate = partial(
                estimated_tokens_before, text, lambda part: count(counter, [part], checkpoint=task.checkpoint)
            )
            return counted_sections(text, files, estimate if estimated else places)

        def done(counted_with: str, sections: list[CountedSection]) -> None:
            if document.revision == revision and document is workspace.document:
                document.set_sections(sections if len(sections) <= _MOST_SECTIONS else [], counted_with)
                self._show()

        workspace.tasks.run(
            self, "outline", work, partial(done, counter), progress=partial(done, workspace.tokenizer_name)
        )

    def _show(self) -> None:
        workspace, document = self._workspace, self._workspace.document
        sections, ticked = document.sections, document.ticked()
        sent = sum(section.tokens for section, on in zip(sections, ticked, strict=True) if on)
        price, currency = workspace.model.rates.input.at(sent), workspace.services.currency
        costs = currency.format_column([charge(section.total, price) for section in sections])
        # Another tokenizer's count at this model's price would be nobody's bill.
        priced = document.sections_counter == method_for(workspace.model).counter
        self.tree.show_sections(sections, ticked, costs if priced else [""] * len(costs))
        if not sections:
            text = tr("Headings, “Chapter 1” lines and scene breaks appear here.")
        elif not priced:
            text = tr("Ticked: {0:,} tokens, not as the model counts")
        elif document.sections_counter.startswith("ctok"):
            text = tr("Ticked: about {0:,} of Claude’s tokens, {1} to send")
        else:
            text = tr("Ticked: {0:,} tokens, {1} to send")
        self.total.setText(text.format(sent, currency.format(charge(sent, price))))
        self.total.setToolTip(plain_tooltip(tr("Counted with {0}").format(document.sections_counter)))
        self._show_limit()
        if self.tree.currentItem() is None:
            self._follow_cursor()
        self.sections_changed.emit()

    def _section_at(self, position: int) -> int:
        return bisect_right(self._workspace.document.sections, position, key=lambda each: each.start) - 1

    def _show_limit(self) -> None:
        overflow = self._workspace.document.overflow
        self.tree.show_limit(None if overflow is None else self._section_at(overflow.position()))

    def _follow_cursor(self) -> None:
        """Not while the sections' places are out of date, nor under the user's own hand."""
        if self._timer.isActive() or self.tree.hasFocus():
            return
        if 0 <= (number := self._section_at(self._workspace.document.selection[0])) < len(self.items):
            self.tree.point_to(number)

    def _toggled(self, item: QTreeWidgetItem) -> None:
        sections, first = self._workspace.document.sections, self.items.index(item)
        stop = next(
            (n for n in range(first + 1, len(sections)) if sections[n].depth <= sections[first].depth),
            len(sections),
        )
        self._tick(range(first, stop), item.checkState(0) == Qt.CheckState.Checked)

    def _tick(self, numbers: range, on: bool) -> None:
        document = self._workspace.document
        document.tick([on if n in numbers else ticked for n, ticked in enumerate(document.ticked())])
        self._show()

    def _go_to(self, item: QTreeWidgetItem) -> None:
        start = self._workspace.document.sections[self.items.index(item)].start
        self._workspace.document.select(start, start)
