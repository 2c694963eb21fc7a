"""The keys of a presenter's clicker."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from tessera.ui.widgets.theme import Theme


def presenter_keys(widget: QWidget, theme: Theme, step: Callable[[int], object]) -> None:
    """Step with Page Down and Page Up, which a clicker sends. On a projector, the arrow keys step as well."""

    def bind(key: Qt.Key, direction: int) -> QShortcut:
        shortcut = QShortcut(key, widget)
        shortcut.activated.connect(partial(step, direction))
        return shortcut

    bind(Qt.Key.Key_PageDown, 1)
    bind(Qt.Key.Key_PageUp, -1)
    for arrow in (bind(Qt.Key.Key_Right, 1), bind(Qt.Key.Key_Left, -1)):
        arrow.setEnabled(theme.projector)
        theme.projector_changed.connect(arrow.setEnabled)
