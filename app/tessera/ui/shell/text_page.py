"""The page that Write and Explore share: outline, editor and side panel, side by side."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSplitter

from tessera.ui.panes.editor.area import EditorArea
from tessera.ui.shell.offers import Offers
from tessera.ui.shell.placement import state_from_text, state_to_text
from tessera.ui.shell.side_panel import SidePanel
from tessera.ui.state.places import Place
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.layouts import boxed, column
from tessera.ui.widgets.notices import Notices

if TYPE_CHECKING:
    from tessera.ui.panes.cutting.outline_pane import OutlinePane
    from tessera.ui.panes.tokens.strip import TokenStrip


class ColumnWidths(NamedTuple):
    outline: int
    text: int
    side: int


_WIDE_SCREEN = 1300
_WRITE_WIDE = ColumnWidths(outline=310, text=640, side=410)
_WRITE_NARROW = ColumnWidths(outline=215, text=420, side=385)
_EXPLORE_OUTLINE = 215
_EXPLORE_SIDE_SHARE = 0.5
_PROJECTOR_SIDE_SHARE = 0.56


class TextPage(QSplitter):
    """It lays itself out as the workspace's view says, and `remember` writes its layout to the settings."""

    # A button on the page stands for the menu command of this name.
    command_requested = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._workspace = workspace
        self._settings = workspace.services.settings
        self.notices = Notices(workspace.theme)
        self.area = EditorArea(workspace, self.notices)
        self._strip: TokenStrip | None = None
        self.side = SidePanel(workspace)
        self.offers = Offers(workspace.theme)
        # None until `add_panes`.
        self.outline: OutlinePane | None = None
        # Only the text shows.
        self.is_bare = False
        self._text_column = column((self.area, 1), self.offers, self.notices, spacing=0)
        self._outline_layout = column()
        self._outline_slot = boxed(self._outline_layout)
        self._add_columns()
        self._arrange()
        self.size_columns()
        self.splitterMoved.connect(self._note_columns)
        self.offers.chosen.connect(self.command_requested)
        self.side.open_changed.connect(self._arrange)
        workspace.view_changed.connect(self._arrange)
        workspace.place_changed.connect(self.size_columns)
        workspace.state_changed.connect(self._show_offers)
        workspace.edited.connect(self._show_offers)

    @property
    def strip(self) -> "TokenStrip":
        """It is built when it is first wanted."""
        if self._strip is None:
            from tessera.ui.panes.tokens.strip import TokenStrip

            self._strip = TokenStrip(self._workspace)
            self._text_column.addWidget(self._strip)
            self._strip.hide()
        return self._strip

    def add_panes(self) -> None:
        """Build the outline and the side panel's pane, which the first paint can do without."""
        from tessera.ui.panes.cutting.outline_pane import OutlinePane

        self.outline = OutlinePane(self._workspace)
        self._outline_layout.addWidget(self.outline)
        self.outline.sections_changed.connect(self._show_outline)
        self.side.start()

    def set_bare(self, bare: bool) -> None:
        self.is_bare = bare
        self._arrange()

    def size_columns(self) -> None:
        """As the user left them in this place. A projector's are not kept."""
        workspace = self._workspace
        self._arrange()
        self.setSizes(self._usual_widths())
        if not workspace.theme.projector:
            self.restoreState(state_from_text(workspace.view.columns))

    def remember(self) -> None:
        if not self._workspace.theme.projector:
            self._settings.show_side = self.side.is_open
        self._settings.pane = self.side.current
        self.area.remember()

    def _add_columns(self) -> None:
        text_column = boxed(self._text_column)
        self.addWidget(self._outline_slot)
        self.addWidget(text_column)
        self.addWidget(self.side)
        self.setStretchFactor(self.indexOf(text_column), 1)

    def _arrange(self) -> None:
        self.side.setVisible(self.side.is_open and not self.is_bare)
        if self._workspace.view.strip and not self.is_bare:
            self.strip.show()
        elif self._strip:
            self._strip.hide()
        self.area.tabs.tabBar().setVisible(not self.is_bare)
        self._show_outline()
        self._show_offers()

    def _show_outline(self) -> None:
        """It gets room only when there is something to list."""
        workspace = self._workspace
        document = workspace.document
        is_useful = len(document.sections) > 1 or not all(document.ticked())
        has_room = not (workspace.theme.projector or self.is_bare)
        self._outline_slot.setVisible(workspace.view.outline and is_useful and has_room)

    def _show_offers(self) -> None:
        workspace = self._workspace
        has_room = workspace.place is Place.WRITE and not (workspace.theme.projector or self.is_bare)
        self.offers.set_shown(has_room and workspace.document.is_sample)

    def _usual_widths(self) -> ColumnWidths:
        projector = self._workspace.theme.projector
        is_laid_out = self.isVisible() and not projector
        width = self.width() if is_laid_out else self.screen().availableSize().width()
        if projector or self._workspace.place is Place.EXPLORE:
            side = int(width * (_PROJECTOR_SIDE_SHARE if projector else _EXPLORE_SIDE_SHARE))
            outline = _EXPLORE_OUTLINE
        else:
            outline, _, side = _WRITE_WIDE if width > _WIDE_SCREEN else _WRITE_NARROW
        taken = side if self._outline_slot.isHidden() else side + outline
        return ColumnWidths(outline, width - taken, side)

    def _note_columns(self) -> None:
        if not self._workspace.theme.projector:
            self._workspace.view.columns = state_to_text(self.saveState())
