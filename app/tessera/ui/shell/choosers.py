"""The model and tokenizer drop-down lists, and the label that says how far to trust the count."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.ui.shell.model_box import ModelBox
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import choice, label, plain_tooltip, row, set_look


class Choosers(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.model = ModelBox(workspace)
        self.tokenizer = choice(tr("Tokenizer"), [])
        self.tokenizer.setMinimumContentsLength(13)
        self.accuracy = label()
        self.accuracy.setObjectName("accuracy")
        model_label, tokenizer_label = (
            label(tr("&Model"), "muted"),
            label(tr("Tokeni&zer"), "muted"),
        )
        self._labels = (model_label, tokenizer_label)
        model_label.setBuddy(self.model)
        tokenizer_label.setBuddy(self.tokenizer)
        self.setLayout(
            row(model_label, self.model, self.accuracy, tokenizer_label, self.tokenizer, spacing=8)
        )
        self.tokenizer.activated.connect(
            lambda number: workspace.choose_tokenizer(self.tokenizer.itemText(number))
        )
        workspace.prices_changed.connect(self.refill)
        workspace.library_changed.connect(self.refill)
        workspace.model_changed.connect(self._show_choice)
        workspace.tokenizer_changed.connect(self._show_choice)

    def show_words(self, shown: bool) -> None:
        for each in self._labels:
            each.setVisible(shown)
        if layout := self.layout():
            layout.activate()

    def refill(self) -> None:
        services = self._workspace.services
        self.model.refill()
        self.tokenizer.clear()
        for number, entry in enumerate(services.catalog.entries()):
            self.tokenizer.addItem(entry.name)
            self.tokenizer.setItemData(number, plain_tooltip(entry.description), Qt.ItemDataRole.ToolTipRole)
        self._show_choice()

    def _show_choice(self) -> None:
        from tessera.pricing.prices import Accuracy
        from tessera.quoting.counting import method_for

        model, tokenizer = self._workspace.model, self._workspace.tokenizer_name
        self.model.show_choice()
        self.tokenizer.setCurrentIndex(self.tokenizer.findText(tokenizer))
        method = method_for(model)
        accuracy, explanation = method.accuracy, method.explanation
        names = {
            Accuracy.EXACT: tr("exact"),
            Accuracy.ESTIMATE: tr("estimate"),
            Accuracy.STAND_IN: tr("stand-in"),
        }
        text = names[accuracy]
        if method.counter != tokenizer:
            note = tr(
                "The tiles and the token total are those of {0}, not of {1}; the cost uses the model’s count."
            )
            explanation += " " + note.format(tokenizer, model.name)
            if accuracy == Accuracy.ESTIMATE:
                text = tr("estimate · tiles are not Claude’s")
            else:
                accuracy, text = Accuracy.STAND_IN, tr("stand-in")
        self.accuracy.setText(text)
        self.accuracy.setToolTip(plain_tooltip(explanation))
        self.accuracy.setAccessibleDescription(explanation)
        set_look(self.accuracy, "good" if accuracy == Accuracy.EXACT else "warning")
        self.changed.emit()
