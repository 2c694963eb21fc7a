"""Buttons with words or with an icon."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QPushButton,
    QToolButton,
    QWidget,
)

from tessera.ui.widgets.labels import Look
from tessera.ui.widgets.theme import Theme

_ICON_SIZE = QSize(17, 17)


def button(text: str, clicked: Callable[[], object], look: Look = "") -> QPushButton:
    made = QPushButton(text)
    made.setProperty("look", look)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: clicked())  # Qt would pass it `checked`
    return made


def quiet_button(text: str, clicked: Callable[[], object]) -> QToolButton:
    """One without a frame."""
    made = QToolButton()
    made.setText(text)
    made.clicked.connect(lambda: clicked())
    return made


class IconButton(QToolButton):
    """A button that shows only an icon, in the theme's colour. Its name is its tooltip."""

    def __init__(self, theme: Theme, icon: str, name: str, clicked: Callable[[], object]) -> None:
        super().__init__()
        self._theme = theme
        self.show_as(icon, name)
        self.clicked.connect(lambda: clicked())
        theme.changed.connect(self._redraw)

    def show_as(self, icon: str, name: str) -> None:
        self._icon = icon
        self.setToolTip(name)
        self.setAccessibleName(name)
        self._redraw()

    def _redraw(self) -> None:
        self.setIcon(self._theme.icon(self._icon))
        self.setIconSize(_ICON_SIZE * self._theme.scale)


class Disclosure(QToolButton):
    """A line of text with an arrow, which shows and hides some widgets."""

    def __init__(self, theme: Theme, text: str) -> None:
        super().__init__()
        self.setText(text)
        self.setCheckable(True)
        self._theme = theme
        self._folded: list[QWidget] = []
        self.setProperty("look", "quiet")
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggled.connect(self._follow)
        theme.changed.connect(self._follow)

    def fold(self, *widgets: QWidget) -> None:
        self._folded += widgets
        self._follow()

    def _follow(self) -> None:
        self.setIcon(self._theme.icon("chevron-down" if self.isChecked() else "chevron-right", "muted"))
        for widget in self._folded:
            widget.setVisible(self.isChecked())
