"""Where the window stands on the screen, from one run to the next."""

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtWidgets import QWidget

from tessera.storage.settings import Settings

_FIRST_SIZE = QSize(1320, 820)
_ROOM_FOR_FRAME = QSize(16, 48)
_WIDEST_LAPTOP = 1400


def state_to_text(state: QByteArray) -> str:
    """One of Qt's saved states, in the form that the settings hold."""
    return bytes(state.toBase64().data()).decode()


def state_from_text(text: str) -> QByteArray:
    return QByteArray.fromBase64(text.encode())


class Placement:
    """Puts a window where it was last time, or else gives it a size that suits the screen."""

    def __init__(self, window: QWidget, settings: Settings) -> None:
        self._window = window
        self._settings = settings
        self._restored = window.restoreGeometry(state_from_text(settings.geometry))
        if not self._restored:
            window.resize(_FIRST_SIZE.boundedTo(window.screen().availableSize() - _ROOM_FOR_FRAME))

    def show_window(self) -> None:
        """Show it. The first time, it takes the whole of a laptop's screen."""
        laptop = self._window.screen().availableSize().width() <= _WIDEST_LAPTOP
        if laptop and not self._restored:
            self._window.showMaximized()
        else:
            self._window.show()

    def remember(self) -> None:
        self._settings.geometry = state_to_text(self._window.saveGeometry())
