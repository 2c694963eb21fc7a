"""The menu that changes a document's encoding and line endings."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from tessera.documents.text_format import ENCODINGS, Newline, TextFormat
from tessera.language import tr
from tessera.ui.panes.editor.files import Files
from tessera.ui.panes.editor.saver import Saver
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.state.workspace import Workspace


class FormatMenu(QMenu):
    def __init__(self, workspace: Workspace, files: Files, saver: Saver, parent: QWidget) -> None:
        super().__init__(parent)
        self.setTitle(tr("&Encoding and Line Endings"))
        self._workspace = workspace
        self._files = files
        self._saver = saver
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        document = self._workspace.document
        self._add_rereading(document)
        self._add_encodings(document)
        self.addSeparator()
        self._add_line_endings(document)

    def _add_rereading(self, document: OpenDocument) -> None:
        origin = document.origin
        menu = self.addMenu(tr("Read Again As"))
        has_encoding = not origin.imported or bool(document.remarks.guesses or document.chosen_encoding)
        menu.setEnabled(document.ready and origin.path is not None and has_encoding)
        current = document.chosen_encoding if origin.imported else origin.text_format.encoding
        for encoding, name in ENCODINGS.items():
            reread = partial(self._files.reload, document, encoding)
            _add_option(menu, name, reread, chosen=encoding == current)

    def _add_encodings(self, document: OpenDocument) -> None:
        current = document.origin.text_format
        menu = self.addMenu(tr("Save In"))
        menu.setEnabled(document.ready)
        for encoding, name in ENCODINGS.items():
            converted = TextFormat(encoding, bom=encoding.startswith("utf-16"), newline=current.newline)
            convert = partial(self._saver.set_format, document, converted)
            _add_option(menu, name, convert, chosen=encoding == current.encoding)

    def _add_line_endings(self, document: OpenDocument) -> None:
        current = document.origin.text_format
        texts = {
            Newline.LF: tr("LF (macOS and Linux)"),
            Newline.CRLF: tr("CRLF (Windows)"),
            Newline.CR: tr("CR (old Macs)"),
        }
        for newline, text in texts.items():
            convert = partial(self._saver.set_format, document, replace(current, newline=newline))
            _add_option(self, text, convert, chosen=newline is current.newline)


def _add_option(menu: QMenu, text: str, act: Callable[[], object], *, chosen: bool) -> None:
    action = menu.addAction(text)
    action.setCheckable(True)
    action.setChecked(chosen)
    action.triggered.connect(lambda: act())  # Qt would pass it `checked`
