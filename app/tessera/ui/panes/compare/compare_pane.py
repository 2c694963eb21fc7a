"""Choose the tokenizers to compare, and one of three views."""

from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.ui.panes.common.picture_button import PictureButton
from tessera.ui.panes.compare.figures import FiguresView
from tessera.ui.panes.compare.languages import LanguagesView
from tessera.ui.panes.compare.side_by_side import SideBySide
from tessera.ui.panes.compare.tokenizer_picker import TokenizerPicker
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.drawings import Picture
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
        for view in (self.side_by_side, self.figures):
            picker = TokenizerPicker(workspace.services.catalog, self.names)
            picker.ticked.connect(self.include)
            view.heading.addWidget(picker)
        self.picture_button = PictureButton(workspace, tr("Picture of this comparison"), self._picture)
        self.setLayout(column(row(self.views, None, self.picture_button), (self._stack, 1), margin=10))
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

    def _picture(self) -> Picture | None:
        makers = (self.side_by_side.picture, self.figures.picture, self.languages.picture)
        return makers[self.views.currentIndex()]()

    def _refresh(self) -> None:
        self.side_by_side.schedule()
        self.figures.schedule()
