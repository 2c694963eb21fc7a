"""What Enter does to the control that has the keyboard. Qt itself leaves most controls to Space."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QPushButton,
    QRadioButton,
    QTableView,
    QTableWidget,
    QToolButton,
    QWidget,
)

_PLAIN = (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.KeypadModifier)


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and event.modifiers() in _PLAIN


def press_enter(control: QWidget, event: QKeyEvent) -> bool:
    """Activate a control, and say whether that used the key up. If not, a dialog's default button gets it."""
    if isinstance(control, QRadioButton) and control.isChecked():
        return False
    if isinstance(control, QAbstractButton):
        if not event.isAutoRepeat():  # a key held a moment too long must not press twice
            _press(control)
        return True
    if isinstance(control, QComboBox) and not control.isEditable():
        if not event.isAutoRepeat():
            control.showPopup()
        return True
    if isinstance(control, QAbstractItemView) and control.currentIndex().isValid():
        return _activate_row(control)
    return False


def _press(button: QAbstractButton) -> None:
    if isinstance(button, QPushButton | QToolButton) and button.menu():
        button.showMenu()
    else:
        button.click()


def _activate_row(view: QAbstractItemView) -> bool:
    index = view.currentIndex()
    if isinstance(view, QTableWidget) and index.flags() & Qt.ItemFlag.ItemIsEditable:
        view.edit(index)
        return True
    # Qt does this itself except on macOS, and so does our own table everywhere.
    if sys.platform == "darwin" and not isinstance(view, QTableView):
        view.activated.emit(index)
    return False
