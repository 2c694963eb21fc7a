"""Files, chapters and scenes, with their sizes and a box to tick for each."""

from bisect import bisect_right

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from tessera.documents.structure.sections import Section, sections_touching, with_those_inside
from tessera.indexing.positions import Position
from tessera.language import tr
from tessera.ui.panes.cutting.outline_menu import OutlineMenu
from tessera.ui.panes.cutting.outline_tree import OutlineTree
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import IconButton, button, quiet_button
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.timers import later

_FOLLOW_CURSOR_MS = 120


class OutlinePane(QWidget):
    sections_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._click_has_ticked = False
        self.tree = OutlineTree(workspace.theme)
        self.total = label(look="muted", wrap=True)
        self.comparison = label(look="muted", wrap=True)
        self.menu = OutlineMenu(workspace, self._chosen_section, self)
        self._changed_button = button(tr("Tick what changed"), lambda: workspace.document.tick_changed())
        self._changed_button.hide()
        self._more = IconButton(
            workspace.theme, "chevron-down", tr("Correct or compare the outline"), self._show_menu
        )
        ticks = row(
            (self.total, 1),
            quiet_button(tr("All"), lambda: self._tick_all(True)),
            quiet_button(tr("None"), lambda: self._tick_all(False)),
            self._more,
            spacing=2,
        )
        ticks.setContentsMargins(6, 0, 0, 0)
        self.setLayout(
            column((self.tree, 1), self.comparison, self._changed_button, ticks, margin=4, spacing=5)
        )
        self._follow_soon = later(self, _FOLLOW_CURSOR_MS, self._follow_cursor)
        workspace.quote.changed.connect(self._show)
        workspace.selection_changed.connect(self._follow_soon.start)
        workspace.plan_changed.connect(self._show_ticks)
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(
            lambda point: self.menu.popup(self.tree.viewport().mapToGlobal(point))
        )
        self.tree.itemChanged.connect(self._toggled)
        self.tree.itemPressed.connect(self._note_press)
        self.tree.itemClicked.connect(self._clicked)
        self.tree.itemActivated.connect(self._go_to)

    @property
    def items(self) -> list[QTreeWidgetItem]:
        return self.tree.rows

    def _show(self) -> None:
        document = self._workspace.document
        live = self._workspace.quote
        job = None if live.waiting else live.job
        self._show_ticks()
        self._show_changes()
        self.tree.show_shares(job.shares if job else [], document.section_words())
        self.tree.show_limit(sections_touching(document.sections, job.past_limit) if job else set())
        if self.tree.currentItem() is None:
            self._follow_cursor()
        self.sections_changed.emit()

    def _show_ticks(self) -> None:
        document = self._workspace.document
        self.tree.show_sections(document.sections, document.ticked())
        self.total.setText(_summary(document.ticked()))

    def _show_changes(self) -> None:
        document = self._workspace.document
        earlier = document.version.basis.earlier if document.version else None
        self.tree.show_changes(document.changes)
        self._changed_button.setVisible(document.changes is not None)
        self.comparison.setText(earlier.summary(document.changes) if earlier else "")
        self.comparison.setVisible(bool(self.comparison.text()))

    def _show_menu(self) -> None:
        self.menu.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def _chosen_section(self) -> Section | None:
        item = self.tree.currentItem()
        return self._workspace.document.sections[self.items.index(item)] if item in self.items else None

    def _section_at(self, position: int) -> int:
        document = self._workspace.document
        offset = document.places.offset(Position(position))
        return bisect_right(document.sections, offset, key=lambda section: section.start) - 1

    def _follow_cursor(self) -> None:
        """Not while the sections' places are out of date, nor under the user's own hand."""
        if self._workspace.quote.current_job is None or self.tree.hasFocus():
            return
        number = self._section_at(self._workspace.document.selection[0])
        if 0 <= number < len(self.items):
            self.tree.point_to(number)

    def _note_press(self) -> None:
        self._click_has_ticked = False

    def _clicked(self, item: QTreeWidgetItem) -> None:
        """A click on the box leaves the page where it is."""
        if not self._click_has_ticked:
            self._go_to(item)

    def _toggled(self, item: QTreeWidgetItem) -> None:
        self._click_has_ticked = True
        numbers = with_those_inside(self._workspace.document.sections, self.items.index(item))
        self._workspace.document.tick(numbers, item.checkState(0) == Qt.CheckState.Checked)

    def _tick_all(self, ticked: bool) -> None:
        self._workspace.document.tick(range(len(self.items)), ticked)

    def _go_to(self, item: QTreeWidgetItem) -> None:
        document = self._workspace.document
        section = document.sections[self.items.index(item)]
        document.move_cursor(document.places.position(section.start))


def _summary(ticked: list[bool]) -> str:
    if all(ticked):
        return tr("All is ticked")
    return tr("{ticked:,} of {count:,} ticked").format(ticked=sum(ticked), count=len(ticked))
