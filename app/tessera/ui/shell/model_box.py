"""The toolbar's list of models, which can be searched by typing."""

from typing import cast

from PySide6.QtCore import QStringListModel, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit

from tessera.language import tr
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.fields import set_up_drop_down

_LIST_CHARACTERS = 50
_MOST_MATCHES_SHOWN = 16


class ModelBox(QComboBox):
    """Each item shows a model's title, and holds its name as data."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(editable=True, minimumContentsLength=17)
        self._workspace = workspace
        self._names_by_label: dict[str, str] = {}
        self.field = cast(QLineEdit, self.lineEdit())
        set_up_drop_down(self, tr("Model"))
        self.setToolTip(tr("Type part of a model’s or a maker’s name to search"))
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        # Qt's own completer can only match the typed text as one piece.
        self.setCompleter(None)  # type: ignore[arg-type]
        self._found = QStringListModel(self)
        self.matches = self._list_of_matches()
        self.matches.activated.connect(self._choose)
        self.field.textEdited.connect(self._search)
        self.field.editingFinished.connect(self.show_choice)
        self.textActivated.connect(self._choose)
        self.setEditText(workspace.model_name)  # its title is not known until the prices are read

    def refill(self) -> None:
        """List every model: the favourites and the short list, then a line, then the rest."""
        from tessera.pricing.listing import first_and_rest, names_by_label

        services = self._workspace.services
        models = services.prices.models.values()
        first, rest = first_and_rest(models, services.settings.favourites, self._workspace.model.name)
        self._names_by_label = names_by_label([*first, *rest])
        self.clear()
        for label, name in self._names_by_label.items():
            self.addItem(label, name)
        self.insertSeparator(len(first))
        self.view().setMinimumWidth(self.fontMetrics().averageCharWidth() * _LIST_CHARACTERS)

    def show_choice(self) -> None:
        number = self.findData(self._workspace.model.name)
        self.setCurrentIndex(number)
        self.setEditText(self.itemText(number))
        self.field.setCursorPosition(0)  # a long title shows its start

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.currentText() == self.itemText(self.currentIndex()):
            QTimer.singleShot(0, self, self.field.selectAll)  # so that typing starts a search

    def _choose(self, label: str) -> None:
        if name := self._names_by_label.get(label):
            self._workspace.choose_model(name)

    def _list_of_matches(self) -> QCompleter:
        matches = QCompleter(self._found, self)
        matches.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        matches.setMaxVisibleItems(_MOST_MATCHES_SHOWN)
        matches.setWidget(self)
        return matches

    def _search(self, text: str) -> None:
        """Show the models that match, with the first selected, ready for Return."""
        self._found.setStringList(self._labels_matching(text))
        if popup := self.matches.popup():
            popup.setMinimumWidth(self.view().minimumWidth())
            self.matches.complete()
            popup.setCurrentIndex(self.matches.completionModel().index(0, 0))

    def _labels_matching(self, text: str) -> list[str]:
        from tessera.pricing.listing import best_matches

        models = self._workspace.services.prices.models
        labels = {name: label for label, name in self._names_by_label.items() if name in models}
        return [labels[model.name] for model in best_matches([models[name] for name in labels], text)]
