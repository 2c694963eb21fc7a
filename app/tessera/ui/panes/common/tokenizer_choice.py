"""A drop-down list of every tokenizer."""

from PySide6.QtWidgets import QComboBox

from tessera.language import tr
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.fields import set_up_drop_down

_TOKENIZER_NAME_CHARACTERS = 14


class TokenizerChoice(QComboBox):
    """A list of every tokenizer. The first entry follows the one in the toolbar."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__()
        self._workspace = workspace
        set_up_drop_down(self, name)
        self.setMinimumContentsLength(_TOKENIZER_NAME_CHARACTERS)
        workspace.library_changed.connect(self._fill)
        self._fill()

    def chosen(self) -> str:
        return str(self.currentData() or self._workspace.tokenizer_name)

    def _fill(self) -> None:
        before = self.currentData()
        self.clear()
        self.addItem(tr("The one in use"), "")
        for name in self._workspace.services.catalog.names():
            self.addItem(name, name)
        self.setCurrentIndex(max(0, self.findData(before)))
