"""The About box, with every licence."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from tessera import __version__
from tessera.language import tr
from tessera.storage.paths import resource
from tessera.ui.widgets.buttons import button
from tessera.ui.widgets.fields import text_area
from tessera.ui.widgets.labels import label, named
from tessera.ui.widgets.layouts import column, row

_SIZE = QSize(860, 540)


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("About Tessera"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._files = sorted(resource("licences").glob("*.txt"), key=_credits_first)
        self.names = named(QListWidget(), tr("Licences"))
        self.names.addItems([path.stem for path in self._files])
        self.text = text_area(tr("Licence text"))
        self.text.setReadOnly(True)
        self._lay_out()
        self.names.currentRowChanged.connect(self._show_licence)
        self.names.setCurrentRow(0)

    def _lay_out(self) -> None:
        title = label(tr("Tessera {version}").format(version=__version__), "large")
        summary = tr(
            "See how language models cut text into tokens. Free under the MIT licence; it never goes online."
        )
        licences = row((self.names, 1), (self.text, 3))
        buttons = row(None, button(tr("Close"), self.accept))
        self.setLayout(column(title, label(summary, "muted", wrap=True), (licences, 1), buttons, margin=14))
        self.resize(_SIZE)

    def _show_licence(self, number: int) -> None:
        self.text.setPlainText(self._files[number].read_text("utf-8", errors="replace"))


def _credits_first(path: Path) -> tuple[bool, str]:
    return path.stem != "Credits", path.stem.lower()
