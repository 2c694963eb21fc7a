"""The model and tokenizer drop-down lists, and the label that says how far to trust the count."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from tessera.language import tr
from tessera.ui.shell.model_box import ModelBox
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.labels import label, named, plain_tooltip, set_look
from tessera.ui.widgets.layouts import row


class Choosers(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.model = ModelBox(workspace)
        self.tokenizer = named(QComboBox(maxVisibleItems=24, minimumContentsLength=13), tr("Tokenizer"))
        self.tokenizer.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.accuracy = label()
        self.accuracy.setObjectName("accuracy")
        model_label = label(tr("&Model"), "muted")
        model_label.setBuddy(self.model)
        tokenizer_label = label(tr("Tokeni&zer"), "muted")
        tokenizer_label.setBuddy(self.tokenizer)
        self._labels = (model_label, tokenizer_label)
        self.setLayout(
            row(model_label, self.model, self.accuracy, tokenizer_label, self.tokenizer, spacing=8)
        )
        self.tokenizer.textActivated.connect(workspace.choose_tokenizer)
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
        self.model.refill()
        self.tokenizer.clear()
        for number, entry in enumerate(self._workspace.services.catalog.entries()):
            self.tokenizer.addItem(entry.name)
            self.tokenizer.setItemData(number, plain_tooltip(entry.description), Qt.ItemDataRole.ToolTipRole)
        self._show_choice()

    def _show_choice(self) -> None:
        self.model.show_choice()
        self.tokenizer.setCurrentIndex(self.tokenizer.findText(self._workspace.tokenizer_name))
        self._show_accuracy()
        self.changed.emit()

    def _show_accuracy(self) -> None:
        from tessera.pricing.families import advice_for
        from tessera.pricing.prices import Accuracy

        model = self._workspace.model
        tiles = self._workspace.tokenizer_name
        method = self._workspace.method
        accuracy = method.accuracy
        text = accuracy.label
        sentences = [method.explanation]
        if accuracy is Accuracy.STAND_IN and not model.tokenizer_is_added:
            sentences.append(advice_for(model))
            sentences.append(tr("Your own files go in Tokenizer ▸ Your Tokenizers."))
        if method.name != tiles:
            note = tr("The tiles are those of {tokenizer}, not of {model}; the cost uses the model’s count.")
            sentences.append(note.format(tokenizer=tiles, model=model.title))
            if accuracy is Accuracy.ESTIMATE:
                text = tr("estimate · tiles are not Claude’s")
            else:
                accuracy = Accuracy.STAND_IN
                text = accuracy.label
        explanation = " ".join(sentences)
        self.accuracy.setText(text)
        self.accuracy.setToolTip(plain_tooltip(explanation))
        self.accuracy.setAccessibleDescription(explanation)
        set_look(self.accuracy, "good" if accuracy is Accuracy.EXACT else "warning")
