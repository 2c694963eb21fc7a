"""The toolbar. On a narrow screen it gives up its words, so that no button is pushed off."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from tessera.language import tr
from tessera.ui.shell.actions import Actions
from tessera.ui.shell.choosers import Choosers
from tessera.ui.widgets.theme import Theme
from tessera.ui.widgets.timers import later

_ICON_SIZE = QSize(18, 18)
_PROJECTOR_ICON_SIZE = QSize(22, 22)
_WITH_WORDS = ("open", "train", "lessons")


class Toolbar(QToolBar):
    def __init__(self, theme: Theme, choosers: Choosers, commands: Actions) -> None:
        super().__init__(movable=False)
        self._theme = theme
        self._choosers = choosers
        self._commands = commands
        self._fit_soon = later(self, 0, self._fit)
        self.setWindowTitle(tr("Toolbar"))
        self.toggleViewAction().setVisible(False)
        self._fill()
        self._show_button_words(True)
        self._follow_theme()
        theme.changed.connect(self._follow_theme)
        choosers.changed.connect(self._fit_soon.start)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_soon.start()

    def _fill(self) -> None:
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._add_buttons("new", "open", "save")
        self.addSeparator()
        self.addWidget(self._choosers)
        self.addSeparator()
        self._add_buttons("highlight", "whiteSpace")
        self.addWidget(spacer)
        self._add_buttons("train", "lessons", "projector", "outline", "side")

    def _add_buttons(self, *names: str) -> None:
        self.addActions([self._commands[name] for name in names])

    def _follow_theme(self) -> None:
        self.setIconSize(_PROJECTOR_ICON_SIZE if self._theme.projector else _ICON_SIZE)
        self._fit_soon.start()

    def _fit(self) -> None:
        """Show all the words that there is room for. The choosers' go first, then the buttons'."""
        self._show_button_words(True)
        self._choosers.show_words(True)
        if self._is_too_wide():
            self._choosers.show_words(False)
        if self._is_too_wide():
            self._show_button_words(False)

    def _is_too_wide(self) -> bool:
        if layout := self.layout():
            layout.invalidate()
        choosers_can_give = self._choosers.sizeHint().width() - self._choosers.minimumSizeHint().width()
        return self.sizeHint().width() - choosers_can_give > self.width()

    def _show_button_words(self, shown: bool) -> None:
        styles = Qt.ToolButtonStyle
        style = styles.ToolButtonTextBesideIcon if shown else styles.ToolButtonIconOnly
        for name in _WITH_WORDS:
            button = self.widgetForAction(self._commands[name])
            if isinstance(button, QToolButton):
                button.setToolButtonStyle(style)
