"""Gives Enter and Tab one meaning in every window, whoever built its controls and whenever."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from tessera.ui.panes.editor.editor import Editor


class Keyboard(QObject):
    """An event filter that moves with the focus. One on the whole application would slow every paint."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        application.focusChanged.connect(self._follow_focus)

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if not isinstance(control, QWidget) or not control.hasFocus():
            return False
        # Imported at the first key, as the widget classes that they name would delay the first paint.
        from tessera.ui.widgets.enter_key import is_enter, press_enter
        from tessera.ui.widgets.tab_key import is_tab, press_tab

        if is_tab(event):
            return press_tab(control, event)
        if is_enter(event):
            return press_enter(control, event)
        return False

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if old is not None:
            old.removeEventFilter(self)
        if new is not None and not _keeps_its_keys(new):
            new.installEventFilter(self)


def _keeps_its_keys(control: QWidget) -> bool:
    """The page types both keys. Menus, open lists, open cells and Qt's file dialog have their own ways."""
    if isinstance(control, Editor):
        return not control.tabChangesFocus()
    viewport = control.parentWidget()
    around = viewport.parentWidget() if viewport else None
    if around and around.inherits("QTableWidget"):
        return True
    window = control.window()
    return isinstance(window, QFileDialog) or window.windowType() == Qt.WindowType.Popup
