"""The keys of a presenter's clicker."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from tessera.ui.widgets.theme import Theme


class StepKeys(NamedTuple):
    forward: Qt.Key
    back: Qt.Key


CLICKER_KEYS = StepKeys(Qt.Key.Key_PageDown, Qt.Key.Key_PageUp)
PROJECTOR_KEYS = StepKeys(Qt.Key.Key_Right, Qt.Key.Key_Left)


def presenter_keys(widget: QWidget, theme: Theme, step: Callable[[int], object]) -> None:
    """Step with Page Down and Page Up, which a clicker sends. On a projector, the arrow keys step as well."""

    def bind(key: Qt.Key, direction: int) -> QShortcut:
        shortcut = QShortcut(key, widget)
        shortcut.activated.connect(partial(step, direction))
        return shortcut

    bind(CLICKER_KEYS.forward, 1)
    bind(CLICKER_KEYS.back, -1)
    for arrow in (bind(PROJECTOR_KEYS.forward, 1), bind(PROJECTOR_KEYS.back, -1)):
        arrow.setEnabled(theme.projector)
        theme.projector_changed.connect(arrow.setEnabled)
