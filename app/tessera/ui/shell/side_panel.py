"""The tabs beside the editor. A pane is imported and built when it is first shown."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from tessera.language import tr
from tessera.storage.settings import PaneName
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.layouts import boxed, column


class SidePanel(QTabWidget):
    open_changed = Signal(bool)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.titles = {
            PaneName.COST: tr("Cost"),
            PaneName.CUT: tr("Cut"),
            PaneName.TOKEN: tr("Token"),
            PaneName.VOCABULARY: tr("Vocabulary"),
            PaneName.COMPARE: tr("Compare"),
            PaneName.DECODE: tr("Decode"),
            PaneName.CHAT: tr("Chat"),
        }
        self._names = list(self.titles)
        self._slots = {name: column() for name in self._names}
        self._panes: dict[PaneName, QWidget] = {}
        for name, title in self.titles.items():
            self.addTab(boxed(self._slots[name]), title)
        self.tabBar().setAccessibleName(tr("Side panel"))
        self.currentChanged.connect(self._build_current)
        workspace.token_requested.connect(self._reveal_token)

    @property
    def current(self) -> PaneName:
        return self._names[self.currentIndex()]

    def pane(self, name: PaneName) -> QWidget:
        """The pane of this name, built now if it has not been yet."""
        if name not in self._panes:
            self._panes[name] = _build(name, self._workspace)
            self._slots[name].addWidget(self._panes[name])
        return self._panes[name]

    def open(self, name: PaneName) -> QWidget:
        """Show the panel with this pane in front, and give the pane."""
        self.show()
        self.setCurrentIndex(self._names.index(name))
        self.open_changed.emit(True)
        return self.pane(name)

    def set_open(self, wanted: bool) -> None:
        if wanted:
            self.open(self.current)
        else:
            self.hide()
            self.open_changed.emit(False)

    def _build_current(self) -> None:
        self.pane(self.current)

    def _reveal_token(self, token_id: int) -> None:
        from tessera.ui.panes.vocabulary.browser import VocabularyBrowser

        browser = self.open(PaneName.VOCABULARY)
        if isinstance(browser, VocabularyBrowser):
            browser.reveal(token_id)


def _build(name: PaneName, workspace: Workspace) -> QWidget:
    match name:
        case PaneName.COST:
            from tessera.ui.panes.costs.cost_pane import CostPane

            return CostPane(workspace)
        case PaneName.CUT:
            from tessera.ui.panes.cutting.cut_pane import CutPane

            return CutPane(workspace)
        case PaneName.TOKEN:
            from tessera.ui.panes.tokens.inspector import Inspector

            return Inspector(workspace)
        case PaneName.VOCABULARY:
            from tessera.ui.panes.vocabulary.browser import VocabularyBrowser

            return VocabularyBrowser(workspace)
        case PaneName.COMPARE:
            from tessera.ui.panes.compare.compare_pane import ComparePane

            return ComparePane(workspace)
        case PaneName.DECODE:
            from tessera.ui.panes.tokens.decode import DecodePane

            return DecodePane(workspace)
        case PaneName.CHAT:
            from tessera.ui.panes.tokens.chat import ChatPane

            return ChatPane(workspace)
