"""The toolbar's list of models, which can be searched by typing."""

from typing import cast

from PySide6.QtCore import QStringListModel, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit

from tessera.language import tr
from tessera.ui.state.workspace import Workspace


class ModelBox(QComboBox):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(editable=True, maxVisibleItems=24, minimumContentsLength=17)
        self._workspace = workspace
        self.field = cast(QLineEdit, self.lineEdit())
        self.setAccessibleName(tr("Model"))
        self.setToolTip(tr("Type part of a model’s or a maker’s name to search"))
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        # Qt's own completer can only match the typed text as one piece.
        self.setCompleter(None)  # type: ignore[arg-type]
        self._found = QStringListModel(self)
        self.matches = QCompleter(self._found, self)
        self.matches.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.matches.setMaxVisibleItems(16)
        self.matches.setWidget(self)
        self.matches.activated.connect(workspace.choose_model)
        self.field.textEdited.connect(self._search)
        self.field.editingFinished.connect(self.show_choice)
        self.textActivated.connect(workspace.choose_model)
        self.setEditText(workspace.model_name)

    def refill(self) -> None:
        services = self._workspace.services
        favourites = services.settings.favourites
        self.clear()
        self.addItems(sorted(services.prices.models, key=lambda name: name not in favourites))
        self.view().setMinimumWidth(self.fontMetrics().averageCharWidth() * 46)

    def show_choice(self) -> None:
        name = self._workspace.model.name
        self.setCurrentIndex(self.findText(name))
        self.setEditText(name)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.currentText() == self._workspace.model_name:
            QTimer.singleShot(0, self, self.field.selectAll)  # so that typing starts a search

    def _search(self, text: str) -> None:
        """The first match is selected, ready for Return."""
        models, typed = self._workspace.services.prices.models, "-".join(text.casefold().split())
        names = [name for name in map(self.itemText, range(self.count())) if models[name].matches(text)]
        self._found.setStringList(sorted(names, key=lambda name: (name != typed, typed not in name)))
        if popup := self.matches.popup():
            popup.setMinimumWidth(self.view().minimumWidth())
            self.matches.complete()
            popup.setCurrentIndex(self.matches.completionModel().index(0, 0))
