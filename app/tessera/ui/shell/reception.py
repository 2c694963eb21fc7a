"""The window's side of a hand-over: it opens what later starts were asked to open."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt
from PySide6.QtWidgets import QApplication, QWidget

from tessera.storage.hand_over import HandOver
from tessera.ui.panes.editor.area import EditorArea
from tessera.ui.widgets.timers import later

_LOOK_AGAIN_MS = 200


class Reception(QObject):
    def __init__(self, hand_over: HandOver, window: QWidget, area: EditorArea) -> None:
        super().__init__(window)
        # Taken, but waiting for a dialog to close: its question may be about the current tab.
        self.unopened: list[Path] = []
        self._hand_over = hand_over
        self._window = window
        self._area = area
        self._watcher: QFileSystemWatcher | None = None
        self._timer = later(self, _LOOK_AGAIN_MS, self._look)
        self._timer.start()  # not at once, as the first paint comes first

    def _look(self) -> None:
        if not self._window.isVisible():
            return  # it has closed, and a sender will open the next window
        watching = self._watch()
        notes = self._hand_over.collect()
        for paths in notes:
            self.unopened += paths
        if notes:
            self._come_forward()
        if QApplication.activeModalWidget() is None:
            self._succeed_first_window()
            paths = self.unopened
            self.unopened = []
            self._area.files.open_all(paths)
        settled = watching and self._hand_over.is_first_window
        if self.unopened or (not settled and self._hand_over.in_use):
            self._timer.start()

    def _watch(self) -> bool:
        """Whether the system reports new notes. Asking a slow share again and again would stall typing."""
        if self._watcher is None:
            self._watcher = QFileSystemWatcher(self)
            self._watcher.directoryChanged.connect(self._look)
            if self._hand_over.in_use:
                self._watcher.addPath(str(self._hand_over.folder))
        return bool(self._watcher.directories())

    def _succeed_first_window(self) -> None:
        """When a hung window is ended, its unsaved work comes here, as no fresh start will follow."""
        if not self._hand_over.is_first_window and self._hand_over.become_first_window():
            self._area.autosave.recover()

    def _come_forward(self) -> None:
        window = self._window
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        front = QApplication.activeModalWidget() or window
        front.raise_()
        front.activateWindow()
