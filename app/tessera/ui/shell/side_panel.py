"""The tabs beside the editor. A pane is imported and built when it is first shown."""

from __future__ import annotations

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from tessera.language import tr
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import boxed, column


class SidePanel(QTabWidget):
    opened = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._panes: dict[str, QWidget] = {}
        self.titles = {
            "cost": tr("Cost"),
            "cut": tr("Cut"),
            "token": tr("Token"),
            "vocabulary": tr("Vocabulary"),
            "compare": tr("Compare"),
            "decode": tr("Decode"),
            "chat": tr("Chat"),
        }
        for title in self.titles.values():
            self.addTab(boxed(column()), title)
        self.tabBar().setAccessibleName(tr("Side panel"))
        self.currentChanged.connect(lambda _: self.pane(self.current))
        workspace.token_requested.connect(self._reveal_token)
        workspace.split_requested.connect(self._offer_split)

    @property
    def current(self) -> str:
        return list(self.titles)[self.currentIndex()]

    def pane(self, name: str) -> QWidget:
        if name not in self._panes:
            self._panes[name] = self._build(name)
            page = self.widget(list(self.titles).index(name))
            if page and (layout := page.layout()):
                layout.addWidget(self._panes[name])
        return self._panes[name]

    def open(self, name: str) -> QWidget:
        self.show()
        self.setCurrentIndex(list(self.titles).index(name))
        self.opened.emit()
        return self.pane(name)

    def _reveal_token(self, token_id: int) -> None:
        from tessera.ui.panes.vocabulary.browser import VocabularyBrowser

        if isinstance(browser := self.open("vocabulary"), VocabularyBrowser):
            browser.reveal(token_id)

    def _offer_split(self, tokens: int) -> None:
        from tessera.ui.panes.cutting.cut_pane import CutPane

        if isinstance(pane := self.open("cut"), CutPane):
            pane.split_into(tokens)

    def _build(self, name: str) -> QWidget:
        match name:
            case "cost":
                from tessera.ui.panes.costs.cost_pane import CostPane

                return CostPane(self._workspace)
            case "cut":
                from tessera.ui.panes.cutting.cut_pane import CutPane

                return CutPane(self._workspace)
            case "token":
                from tessera.ui.panes.tokens.inspector import Inspector

                return Inspector(self._workspace)
            case "vocabulary":
                from tessera.ui.panes.vocabulary.browser import VocabularyBrowser

                return VocabularyBrowser(self._workspace)
            case "compare":
                from tessera.ui.panes.compare.compare_pane import ComparePane

                return ComparePane(self._workspace)
            case "decode":
                from tessera.ui.panes.tokens.decode import DecodePane

                return DecodePane(self._workspace)
            case _:
                from tessera.ui.panes.tokens.chat import ChatPane

                return ChatPane(self._workspace)
