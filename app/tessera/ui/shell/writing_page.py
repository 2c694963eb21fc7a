"""The page that the window shows outside lessons: outline, editor and side panel, side by side."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QSplitter

from tessera.ui.panes.editor.area import EditorArea
from tessera.ui.panes.tokens.strip import TokenStrip
from tessera.ui.shell.placement import state_from_text, state_to_text
from tessera.ui.shell.side_panel import SidePanel
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.layouts import boxed, column
from tessera.ui.widgets.notices import Notices

if TYPE_CHECKING:
    from tessera.ui.panes.cutting.outline_pane import OutlinePane


class ColumnWidths(NamedTuple):
    outline: int
    text: int
    side: int


_WIDE_SCREEN = 1300
_ON_A_WIDE_SCREEN = ColumnWidths(outline=290, text=600, side=460)
_ON_A_NARROW_SCREEN = ColumnWidths(outline=215, text=500, side=400)


class WritingPage(QSplitter):
    """It starts laid out as the settings say, and `remember` writes its layout back to them."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._workspace = workspace
        self._settings = workspace.services.settings
        self.notices = Notices(workspace.theme)
        self.area = EditorArea(workspace, self.notices)
        self.strip = TokenStrip(workspace)
        self.side = SidePanel(workspace)
        # None until `add_panes`.
        self.outline: OutlinePane | None = None
        self.outline_wanted = self._settings.show_outline
        self._outline_layout = column()
        self._outline_slot = boxed(self._outline_layout)
        self._add_columns()
        self._restore_layout()

    def add_panes(self) -> None:
        """Build the outline and the side panel's pane, which the first paint can do without."""
        from tessera.ui.panes.cutting.outline_pane import OutlinePane

        self.outline = OutlinePane(self._workspace)
        self._outline_layout.addWidget(self.outline)
        self.outline.sections_changed.connect(self.place_outline)
        if not self.side.isHidden():
            self.side.open(self._settings.pane)

    def show_outline(self, wanted: bool) -> None:
        self.outline_wanted = wanted
        self._outline_slot.setVisible(wanted)

    def place_outline(self) -> None:
        """Give the outline room only when there is something to list."""
        document = self._workspace.document
        useful = len(document.sections) > 1 or not all(document.ticked())
        self._outline_slot.setVisible(self.outline_wanted and useful and not self._workspace.theme.projector)

    def widen_side(self, scale: float) -> None:
        """What the side panel gains, the text gives up."""
        widths = ColumnWidths(*self.sizes())
        extra = int(widths.side * (scale - 1))
        self.setSizes([widths.outline, widths.text - extra, widths.side + extra])

    def remember(self) -> None:
        settings = self._settings
        settings.show_outline = self.outline_wanted
        settings.show_strip = not self.strip.isHidden()
        settings.show_side = not self.side.isHidden()
        settings.pane = self.side.current
        if not self._workspace.theme.projector:
            settings.splitter = state_to_text(self.saveState())
        self.area.remember()

    def _add_columns(self) -> None:
        text_column = boxed(column(self.notices, (self.area, 1), self.strip, spacing=0))
        self.addWidget(self._outline_slot)
        self._outline_slot.hide()
        self.addWidget(text_column)
        self.addWidget(self.side)
        self.setStretchFactor(self.indexOf(text_column), 1)

    def _restore_layout(self) -> None:
        wide = self.screen().availableSize().width() > _WIDE_SCREEN
        self.setSizes(_ON_A_WIDE_SCREEN if wide else _ON_A_NARROW_SCREEN)
        self.restoreState(state_from_text(self._settings.splitter))
        self.side.setHidden(not self._settings.show_side)
        self.strip.setHidden(not self._settings.show_strip)
