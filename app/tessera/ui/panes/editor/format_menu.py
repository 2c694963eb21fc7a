"""The menu that changes a document's encoding and line endings."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from tessera.documents.text_format import ENCODINGS, Newline, TextFormat
from tessera.language import tr
from tessera.ui.panes.editor.files import Files
from tessera.ui.state.workspace import Workspace


class FormatMenu(QMenu):
    def __init__(self, workspace: Workspace, files: Files, parent: QWidget) -> None:
        super().__init__(parent)
        self.setTitle(tr("&Encoding and Line Endings"))
        self._workspace, self._files = workspace, files
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        document = self._workspace.document
        current = document.origin.text_format
        reread = self.addMenu(tr("Read Again As"))
        reread.setEnabled(
            document.ready and document.origin.path is not None and not document.origin.imported
        )
        save = self.addMenu(tr("Save In"))
        save.setEnabled(document.ready)
        self.addSeparator()
        for encoding, name in ENCODINGS.items():
            chosen = encoding == current.encoding
            _add_option(reread, name, chosen, partial(self._files.reload, document, encoding))
            converted = TextFormat(encoding, encoding.startswith("utf-16"), current.newline)
            _add_option(save, name, chosen, partial(self._files.set_format, document, converted))
        systems = {"\n": tr("macOS and Linux"), "\r\n": tr("Windows"), "\r": tr("old Macs")}
        for newline in Newline:
            change = partial(self._files.set_format, document, replace(current, newline=newline))
            _add_option(self, f"{newline.name} ({systems[newline]})", newline == current.newline, change)


def _add_option(menu: QMenu, text: str, chosen: bool, act: "partial[None]") -> None:
    action = menu.addAction(text)
    action.setCheckable(True)
    action.setChecked(chosen)
    action.triggered.connect(lambda: act())
