"""How a window of the laboratory is shown and steered, at a desk and on a projector."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.presenter import presenter_keys
from tessera.ui.widgets.theme import Theme

_ROOMY_SIZE = QSize(1120, 760)
_WINDOW_FRAME = QSize(20, 40)


class Presenting(QObject):
    """Gives a dialog the clicker's keys and F5, which the main window does not hear while it is open."""

    def __init__(
        self, window: QWidget, theme: Theme, step: Callable[[int], object], ask_for: Callable[[bool], object]
    ) -> None:
        """`ask_for` turns the whole program's projector mode on or off."""
        super().__init__(window)
        self._window = window
        self._theme = theme
        self._ask_for = ask_for
        self.button = button(tr("Projector (F5)"), self._toggle)
        QShortcut(Qt.Key.Key_F5, window).activated.connect(self._toggle)
        presenter_keys(window, theme, step)
        theme.projector_changed.connect(self._follow)
        window.resize(_ROOMY_SIZE.boundedTo(window.screen().availableSize() - _WINDOW_FRAME))
        self._follow(theme.projector)

    def leave_projector(self) -> bool:
        """Gives False if it was not on."""
        was_on = self._theme.projector
        if was_on:
            self._toggle()
        return was_on

    def _toggle(self) -> None:
        self._ask_for(not self._theme.projector)
        # The main window has changed its size too, which may have brought it to the front.
        self._window.raise_()
        self._window.activateWindow()

    def _follow(self, projector: bool) -> None:
        state = Qt.WindowState.WindowFullScreen if projector else Qt.WindowState.WindowNoState
        self._window.setWindowState(state)
