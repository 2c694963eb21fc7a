"""The toolbar's list of models, which can be searched by typing."""

from typing import cast

from PySide6.QtCore import QStringListModel, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit

from tessera.language import tr
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.fields import set_up_drop_down

_LIST_CHARACTERS = 46
_MOST_MATCHES_SHOWN = 16


class ModelBox(QComboBox):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(editable=True, minimumContentsLength=17)
        self._workspace = workspace
        self.field = cast(QLineEdit, self.lineEdit())
        set_up_drop_down(self, tr("Model"))
        self.setToolTip(tr("Type part of a model’s or a maker’s name to search"))
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        # Qt's own completer can only match the typed text as one piece.
        self.setCompleter(None)  # type: ignore[arg-type]
        self._found = QStringListModel(self)
        self.matches = self._list_of_matches()
        self.matches.activated.connect(workspace.choose_model)
        self.field.textEdited.connect(self._search)
        self.field.editingFinished.connect(self.show_choice)
        self.textActivated.connect(workspace.choose_model)
        self.setEditText(workspace.model_name)

    def refill(self) -> None:
        """List every model, with the favourites first."""
        services = self._workspace.services
        favourites = services.settings.favourites
        self.clear()
        self.addItems(sorted(services.prices.models, key=lambda name: name not in favourites))
        self.view().setMinimumWidth(self.fontMetrics().averageCharWidth() * _LIST_CHARACTERS)

    def show_choice(self) -> None:
        name = self._workspace.model.name
        self.setCurrentIndex(self.findText(name))
        self.setEditText(name)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.currentText() == self._workspace.model_name:
            QTimer.singleShot(0, self, self.field.selectAll)  # so that typing starts a search

    def _list_of_matches(self) -> QCompleter:
        matches = QCompleter(self._found, self)
        matches.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        matches.setMaxVisibleItems(_MOST_MATCHES_SHOWN)
        matches.setWidget(self)
        return matches

    def _search(self, text: str) -> None:
        """Show the models that match, with the first selected, ready for Return."""
        self._found.setStringList(self._names_matching(text))
        if popup := self.matches.popup():
            popup.setMinimumWidth(self.view().minimumWidth())
            self.matches.complete()
            popup.setCurrentIndex(self.matches.completionModel().index(0, 0))

    def _names_matching(self, text: str) -> list[str]:
        """The very name that was typed, then names that contain it, then the other matches."""
        models = self._workspace.services.prices.models
        listed = [self.itemText(number) for number in range(self.count())]
        matching = [name for name in listed if models[name].matches(text)]
        typed = "-".join(text.casefold().split())
        return sorted(matching, key=lambda name: (name != typed, typed not in name))
