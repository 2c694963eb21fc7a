"""Three ways to make a draft smaller."""

from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.ui.panes.cutting.clean_up_view import CleanUpView
from tessera.ui.panes.cutting.phrases_view import PhrasesView
from tessera.ui.panes.cutting.words_view import WordsView
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.layouts import column, sub_views


class CutPane(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.words = WordsView(workspace)
        self.clean_ups = CleanUpView(workspace)
        self.phrases = PhrasesView(workspace)
        pages = {
            tr("Costly words"): self.words,
            tr("Repeated phrases"): self.phrases,
            tr("Clean-ups"): self.clean_ups,
        }
        self.views, stack = sub_views(tr("What to cut"), pages)
        self.setLayout(column(self.views, (stack, 1), margin=12))
