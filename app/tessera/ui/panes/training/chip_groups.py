"""Groups of chips, one below another, each under its title."""

from typing import NamedTuple

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget

from tessera.language import tr, tr_plural
from tessera.ui.widgets.chips import Chip, ChipView, chips_drawing
from tessera.ui.widgets.drawings import Picture, SizedDrawing, scaled_font, stacked, text_line
from tessera.ui.widgets.labels import OneLine
from tessera.ui.widgets.layouts import column, scrolling
from tessera.ui.widgets.theme import Theme

_UNDER_TITLE = 6
_BETWEEN_GROUPS = 20


class ChipGroup(NamedTuple):
    title: str
    chips: list[Chip]
    # How many there are, which may be more than are given.
    total: int

    def listed(self, most: int | None = None) -> list[Chip]:
        chips = self.chips[:most]
        if left_out := self.total - len(chips):
            more = tr_plural("and {count:,} more", "and {count:,} more", left_out)
            chips.append(Chip(more.format(count=left_out), look="note"))
        return chips or [Chip(tr("None"), look="note")]


class ChipGroups(QWidget):
    """The groups share the height, so that all are in sight at once, and each scrolls by itself."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.groups: list[ChipGroup] = []
        self._theme = theme
        self._rows: list[tuple[OneLine, ChipView]] = []
        self._layout = column(spacing=3)
        self.setLayout(column(scrolling(self._layout)))

    def show_groups(self, groups: list[ChipGroup]) -> None:
        self.groups = groups
        while len(self._rows) < len(groups):
            self._add_row()
        for number, row in enumerate(self._rows):
            for widget in row:
                widget.setVisible(number < len(groups))
        for (title, view), group in zip(self._rows, groups, strict=False):
            title.setText(group.title)
            view.setAccessibleName(group.title)
            view.set_chips(group.listed())

    def picture(self, title: str, subtitle: str, most: int | None = None) -> Picture | None:
        theme = self._theme
        groups = self.groups

        def draw(font: QFont, width: float) -> SizedDrawing:
            drawings = []
            for group in groups:
                heading = text_line(group.title, scaled_font(font, 1, bold=True), theme.colour("text"), width)
                chips = chips_drawing(theme, group.listed(most), font, width)
                drawings.append(stacked([heading, chips], _UNDER_TITLE))
            return stacked(drawings, _BETWEEN_GROUPS)

        return Picture(title, subtitle, draw) if groups else None

    def _add_row(self) -> None:
        title = OneLine("strong")
        view = ChipView(self._theme, tr("Tokens"))
        self._layout.addWidget(title)
        self._layout.addWidget(view, stretch=1)
        self._rows.append((title, view))
