"""Write's list of models, with how far to trust the count, and Explore's list of tokenizers."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from tessera.language import tr
from tessera.ui.shell.model_box import ModelBox
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.labels import label, named, plain_tooltip, set_look
from tessera.ui.widgets.layouts import row

_GAP_AFTER = 12


class ModelChooser(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.box = ModelBox(workspace)
        self.accuracy = label()
        self.accuracy.setObjectName("accuracy")
        self.title = label(tr("&Model"), "muted")
        self.title.setBuddy(self.box)
        self.setLayout(row(self.title, self.box, self.accuracy, spacing=8))
        self.setContentsMargins(0, 0, _GAP_AFTER, 0)
        workspace.prices_changed.connect(self.refill)
        workspace.library_changed.connect(self.refill)
        workspace.model_changed.connect(self._show_choice)

    def refill(self) -> None:
        self.box.refill()
        self._show_choice()

    def _show_choice(self) -> None:
        from tessera.pricing.families import advice_for
        from tessera.pricing.prices import Accuracy

        self.box.show_choice()
        model = self._workspace.model
        method = self._workspace.method
        sentences = [method.explanation]
        if method.accuracy is Accuracy.STAND_IN and not model.tokenizer_is_added:
            sentences.append(advice_for(model))
            sentences.append(tr("Your own files go in Tokenizer ▸ Your Tokenizers."))
        if method.claude:
            note = tr("The marks on the page are those of {tokenizer}, as only Claude’s total can be had.")
            sentences.append(note.format(tokenizer=method.tokenizer))
        explanation = " ".join(sentences)
        self.accuracy.setText(method.accuracy.label)
        self.accuracy.setToolTip(plain_tooltip(explanation))
        self.accuracy.setAccessibleDescription(explanation)
        set_look(self.accuracy, "good" if method.accuracy is Accuracy.EXACT else "warning")
        self.changed.emit()


class TokenizerChooser(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.box = named(QComboBox(maxVisibleItems=24, minimumContentsLength=15), tr("Tokenizer"))
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.title = label(tr("Tokeni&zer"), "muted")
        self.title.setBuddy(self.box)
        self.setLayout(row(self.title, self.box, spacing=8))
        self.setContentsMargins(0, 0, _GAP_AFTER, 0)
        self.box.textActivated.connect(workspace.choose_tokenizer)
        workspace.library_changed.connect(self.refill)
        workspace.tokenizer_changed.connect(self._show_choice)

    def refill(self) -> None:
        self.box.clear()
        for number, entry in enumerate(self._workspace.services.catalog.entries()):
            self.box.addItem(entry.name)
            self.box.setItemData(number, plain_tooltip(entry.description), Qt.ItemDataRole.ToolTipRole)
        self._show_choice()

    def _show_choice(self) -> None:
        self.box.setCurrentIndex(self.box.findText(self._workspace.explored_name))
        self.box.setToolTip(self.box.currentData(Qt.ItemDataRole.ToolTipRole) or "")
