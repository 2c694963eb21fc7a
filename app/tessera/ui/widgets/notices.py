"""Messages that wait above the text without interrupting it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from tessera.language import tr
from tessera.ui.widgets.basics import IconButton, button, column, label, row
from tessera.ui.widgets.theme import Theme

Answer = tuple[str, Callable[[], object]]
_MOST = 3


class Notices(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._shown: dict[str, tuple[QFrame, str]] = {}
        self._layout = column(spacing=1)
        self.setLayout(self._layout)

    def texts(self) -> list[str]:
        return [text for _, text in self._shown.values()]

    def post(self, text: str, kind: str = "bad", *answers: Answer, key: str = "") -> None:
        """`kind` is info, warning or bad. A notice replaces an earlier one with its key."""
        key = key or text
        self.withdraw(key)
        if len(self._shown) >= _MOST:
            self.withdraw(next(iter(self._shown)))
        message = label(text, wrap=True)
        message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = [button(name, partial(self._answer, key, act)) for name, act in answers]
        dismiss = IconButton(self._theme, "x", tr("Dismiss"), partial(self.withdraw, key))
        frame = QFrame()
        frame.setProperty("notice", kind)
        frame.setLayout(row((message, 1), *buttons, dismiss))
        frame.setContentsMargins(14, 5, 8, 5)
        self._layout.addWidget(frame)
        self._shown[key] = (frame, text)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def withdraw(self, key: str) -> None:
        if shown := self._shown.pop(key, None):
            shown[0].hide()
            shown[0].deleteLater()

    def _answer(self, key: str, act: Callable[[], object]) -> None:
        self.withdraw(key)
        act()
