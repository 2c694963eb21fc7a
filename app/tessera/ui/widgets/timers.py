"""A timer for what can wait."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def later(parent: QObject, milliseconds: int, callback: Callable[[], object]) -> QTimer:
    """A one-shot timer, not yet started. Starting it again postpones it."""
    timer = QTimer(parent, singleShot=True, interval=milliseconds)
    timer.timeout.connect(callback)
    return timer
