"""Messages that wait above the text without interrupting it."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from tessera.language import tr
from tessera.ui.widgets.buttons import IconButton, button
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import column, row
from tessera.ui.widgets.theme import Theme

# The kinds that resources/style.qss colours.
NoticeKind = Literal["info", "warning", "bad"]
# A button on a notice: its text, and what it does.
Answer = tuple[str, Callable[[], object]]

_MOST_SHOWN = 3


class _Notice(NamedTuple):
    frame: QFrame
    text: str


class Notices(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._shown: dict[str, _Notice] = {}
        self._layout = column(spacing=1)
        self.setLayout(self._layout)

    def texts(self) -> list[str]:
        return [notice.text for notice in self._shown.values()]

    def post(self, text: str, kind: NoticeKind = "bad", *answers: Answer, key: str = "") -> None:
        """Show a notice. It replaces an earlier one with its key, and the oldest makes room for it."""
        key = key or text
        self.withdraw(key)
        if len(self._shown) >= _MOST_SHOWN:
            oldest = next(iter(self._shown))
            self.withdraw(oldest)
        frame = self._frame(key, text, kind, answers)
        self._layout.addWidget(frame)
        self._shown[key] = _Notice(frame, text)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def withdraw(self, key: str) -> None:
        if notice := self._shown.pop(key, None):
            notice.frame.hide()
            notice.frame.deleteLater()

    def _frame(self, key: str, text: str, kind: NoticeKind, answers: tuple[Answer, ...]) -> QFrame:
        message = label(text, wrap=True)
        message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = [button(name, partial(self._answer, key, act)) for name, act in answers]
        dismiss = IconButton(self._theme, "x", tr("Dismiss"), partial(self.withdraw, key))
        frame = QFrame()
        frame.setProperty("notice", kind)
        frame.setLayout(row((message, 1), *buttons, dismiss))
        frame.setContentsMargins(14, 5, 8, 5)
        return frame

    def _answer(self, key: str, act: Callable[[], object]) -> None:
        self.withdraw(key)
        act()
