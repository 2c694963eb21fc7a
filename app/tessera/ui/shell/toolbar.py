"""The toolbar. On a narrow screen it gives up its words, so that no button is pushed off."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from tessera.language import tr
from tessera.ui.shell.choosers import Choosers
from tessera.ui.widgets.basics import later
from tessera.ui.widgets.theme import Theme


class Toolbar(QToolBar):
    def __init__(self, theme: Theme, choosers: Choosers, action: Callable[[str], QAction]) -> None:
        super().__init__(movable=False)
        self._theme, self._choosers = theme, choosers
        self.setWindowTitle(tr("Toolbar"))
        self.toggleViewAction().setVisible(False)
        self.addActions([action(name) for name in ("new", "open", "save")])
        self.addSeparator()
        self.addWidget(choosers)
        self.addSeparator()
        self.addActions([action("highlight"), action("whiteSpace")])
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)
        self.addActions([action(name) for name in ("train", "lessons", "projector", "outline", "side")])
        self._worded = [self.widgetForAction(action(name)) for name in ("open", "train", "lessons")]
        self._fit_soon = later(self, 0, self._fit)
        self._show_words(True)
        self._follow_theme()
        theme.changed.connect(self._follow_theme)
        choosers.changed.connect(self._fit_soon.start)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_soon.start()

    def _follow_theme(self) -> None:
        self.setIconSize(QSize(22, 22) if self._theme.projector else QSize(18, 18))
        self._fit_soon.start()

    def _fit(self) -> None:
        for button_words, chooser_words in ((True, True), (True, False), (False, False)):
            self._show_words(button_words)
            self._choosers.show_words(chooser_words)
            if layout := self.layout():
                layout.invalidate()
            give = self._choosers.sizeHint().width() - self._choosers.minimumSizeHint().width()
            if self.sizeHint().width() - give <= self.width():
                return

    def _show_words(self, shown: bool) -> None:
        styles = Qt.ToolButtonStyle
        for button in self._worded:
            if isinstance(button, QToolButton):
                button.setToolButtonStyle(
                    styles.ToolButtonTextBesideIcon if shown else styles.ToolButtonIconOnly
                )
