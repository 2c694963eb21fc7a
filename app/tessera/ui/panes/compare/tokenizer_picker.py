"""The button whose menu ticks the tokenizers to compare."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton

from tessera.language import tr
from tessera.tokenizing.catalog import Catalog
from tessera.ui.widgets.labels import without_mnemonics


class TokenizerPicker(QPushButton):
    # A tokenizer's name, and whether it is now ticked.
    ticked = Signal(str, bool)

    def __init__(self, catalog: Catalog, chosen: Callable[[], list[str]]) -> None:
        super().__init__(tr("Tokenizers"))
        self._catalog = catalog
        self._chosen = chosen
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.setMenu(self._menu)

    def _fill_menu(self) -> None:
        self._menu.clear()
        chosen = self._chosen()
        for name in self._catalog.names():
            action = self._menu.addAction(without_mnemonics(name))
            action.setCheckable(True)
            action.setChecked(name in chosen)
            action.toggled.connect(partial(self.ticked.emit, name))
