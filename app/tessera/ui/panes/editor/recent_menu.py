"""The menu of files that were opened lately."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tessera.language import tr
from tessera.ui.panes.editor.files import Files
from tessera.ui.widgets.labels import without_mnemonics


class RecentMenu(QMenu):
    def __init__(self, files: Files, parent: QWidget) -> None:
        super().__init__(parent)
        self.setTitle(tr("Open &Recent"))
        self._files = files
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        for path in self._files.recent():
            text = without_mnemonics(f"{path.name}  ({path.parent})")
            self.addAction(text, partial(self._files.open, path))
        if self.isEmpty():
            self.addAction(tr("No recent files")).setEnabled(False)
