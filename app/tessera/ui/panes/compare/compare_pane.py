"""Choose the tokenizers to compare, and one of three views."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from tessera.language import tr
from tessera.ui.panes.compare.figures import FiguresView
from tessera.ui.panes.compare.languages import LanguagesView
from tessera.ui.panes.compare.side_by_side import SideBySide
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.labels import without_mnemonics
from tessera.ui.widgets.layouts import column, row, sub_views

_USUAL = ["o200k_base", "gpt2", "bert-base-uncased", "t5-small"]


class ComparePane(QWidget):
    """The three views. Given `names`, it starts with those and does not remember the user's choice."""

    def __init__(self, workspace: Workspace, names: list[str] | None = None) -> None:
        super().__init__()
        self._workspace = workspace
        self._remembers = names is None
        self._chosen = names or workspace.services.settings.compare or _USUAL
        self.side_by_side = SideBySide(workspace, self.names)
        self.figures = FiguresView(workspace, self.names)
        self.languages = LanguagesView(workspace)
        pages = {
            tr("Side by side"): self.side_by_side,
            tr("Numbers"): self.figures,
            tr("Languages"): self.languages,
        }
        self.views, self._stack = sub_views(tr("Comparison view"), pages)
        self.picker = QPushButton(tr("Tokenizers"))
        self.menu = QMenu(self.picker)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.picker.setMenu(self.menu)
        self.setLayout(column(row(self.views, None, self.picker), (self._stack, 1), margin=10))
        self.views.currentChanged.connect(self._enable_picker)
        workspace.library_changed.connect(self._refresh)

    def names(self) -> list[str]:
        known = self._workspace.services.catalog.names()
        return [name for name in self._chosen if name in known]

    def include(self, name: str, included: bool = True) -> None:
        """Put a tokenizer first among those compared, or take it out."""
        others = [other for other in self._chosen if other != name]
        self._chosen = [name, *others] if included else others
        if self._remembers:
            self._workspace.services.settings.compare = self._chosen
        self._refresh()

    def _enable_picker(self, view: int) -> None:
        # The languages are shown under one tokenizer, which is chosen there.
        self.picker.setEnabled(self._stack.widget(view) is not self.languages)

    def _refresh(self) -> None:
        self.side_by_side.schedule()
        self.figures.schedule()

    def _fill_menu(self) -> None:
        self.menu.clear()
        for name in self._workspace.services.catalog.names():
            action = self.menu.addAction(without_mnemonics(name))
            action.setCheckable(True)
            action.setChecked(name in self._chosen)
            action.toggled.connect(partial(self.include, name))
