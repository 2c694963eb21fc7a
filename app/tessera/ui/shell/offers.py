"""Three ways to begin, shown under the sample."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QSizePolicy

from tessera.language import tr
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.theme import Theme

_ICON_SIDE = 20


class _OfferCard(QPushButton):
    def __init__(self, theme: Theme, icon: str, title: str, promise: str) -> None:
        super().__init__()
        self._theme = theme
        self._icon_name = icon
        self._icon = QLabel()
        heading = row(self._icon, (label(title, "strong"), 1), spacing=8)
        self.setLayout(column(heading, label(promise, "muted", wrap=True), None, margin=12, spacing=5))
        self.setProperty("look", "offer")
        self.setAccessibleName(title)
        self.setAccessibleDescription(promise)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.MinimumExpanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        theme.changed.connect(self._draw_icon)
        self._draw_icon()

    def _draw_icon(self) -> None:
        self._icon.setPixmap(self._theme.icon(self._icon_name, "accent").pixmap(_ICON_SIDE))


class Offers(QFrame):
    # The name of a command.
    chosen = Signal(str)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.setProperty("look", "page")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def set_shown(self, shown: bool) -> None:
        """The offers are made when they first show, as most starts never see them."""
        if shown and self.layout() is None:
            self._fill()
        if shown == self.isHidden():
            self.setVisible(shown)

    def _fill(self) -> None:
        offers = {
            "open": ("folder-open", tr("Open a manuscript"), tr("See what it costs, and whether it fits.")),
            "train": ("sparkles", tr("Train a tokenizer"), tr("Watch one learn, a step at a time.")),
            "lessons": ("graduation-cap", tr("Start a lesson"), tr("Find out how a language model reads.")),
        }
        layout = row(margin=18, spacing=10)
        for command, words in offers.items():
            offer = _OfferCard(self._theme, *words)
            offer.clicked.connect(partial(self._choose, command))
            layout.addWidget(offer, 1)
        self.setLayout(layout)

    def _choose(self, command: str, _checked: bool = False) -> None:
        self.chosen.emit(command)
