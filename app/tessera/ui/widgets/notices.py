"""Messages that wait above the text without interrupting it."""

from collections.abc import Callable, Hashable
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
    """Some are for the whole window. A document has at most one of its own, which shows with its tab."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        # By a key, which is a string, or else by the document.
        self._notices: dict[Hashable, _Notice] = {}
        self._document: Hashable = None
        self._layout = column(spacing=1)
        self.setLayout(self._layout)

    def texts(self) -> list[str]:
        return [notice.text for key, notice in self._notices.items() if self._shows(key)]

    def post(self, text: str, kind: NoticeKind = "bad", *answers: Answer, key: str = "") -> None:
        """Show a notice. It replaces an earlier one with its key, and the oldest makes room for it."""
        key = key or text
        self.withdraw(key)
        general = [other for other in self._notices if isinstance(other, str)]
        if len(general) >= _MOST_SHOWN:
            self.withdraw(general[0])
        self._add(key, text, kind, answers)

    def post_for(self, document: Hashable, text: str, kind: NoticeKind, *answers: Answer) -> None:
        self.withdraw(document)
        self._add(document, text, kind, answers)

    def show_for(self, document: Hashable) -> None:
        self._document = document
        for key, notice in self._notices.items():
            notice.frame.setVisible(self._shows(key))

    def withdraw(self, key: Hashable) -> None:
        """By its key, or by its document."""
        if notice := self._notices.pop(key, None):
            notice.frame.hide()
            notice.frame.deleteLater()

    def _shows(self, key: Hashable) -> bool:
        return isinstance(key, str) or key is self._document

    def _add(self, key: Hashable, text: str, kind: NoticeKind, answers: tuple[Answer, ...]) -> None:
        frame = self._frame(key, text, kind, answers)
        self._layout.addWidget(frame)
        self._notices[key] = _Notice(frame, text)
        if self._shows(key):
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        else:
            frame.hide()

    def _frame(self, key: Hashable, text: str, kind: NoticeKind, answers: tuple[Answer, ...]) -> QFrame:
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

    def _answer(self, key: Hashable, act: Callable[[], object]) -> None:
        self.withdraw(key)
        act()
