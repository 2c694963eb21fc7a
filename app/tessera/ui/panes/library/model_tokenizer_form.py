"""Have one of the user's tokenizers count for a model, or for a family of them."""

from collections import Counter

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from tessera.errors import TesseraError
from tessera.language import tr, tr_plural
from tessera.pricing.families import FAMILIES, ModelFamily, advice_for, family_of
from tessera.pricing.methods import method_for
from tessera.pricing.prices import Accuracy, Model
from tessera.pricing.tokenizer_choices import ChoiceSubject
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.fields import Choice, set_up_drop_down
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import column


class ModelTokenizerForm(QWidget):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._services = workspace.services
        self._book = workspace.services.price_book
        model = workspace.model
        self.subject = Choice(tr("Models"), self._subjects(model), self._opening_subject(model))
        self.tokenizer = QComboBox()
        set_up_drop_down(self.tokenizer, tr("Count with"))
        self.advice = label(wrap=True)
        self.outcome = label(look="muted", wrap=True)
        form = QFormLayout()
        for field in (self.subject, self.tokenizer):
            form.addRow(field.accessibleName(), field)
        self.setLayout(column(label(tr("Counting for models"), "strong"), form, self.advice, self.outcome))
        self.subject.changed.connect(self._show)
        self.tokenizer.activated.connect(self._choose)
        workspace.library_changed.connect(self._show)
        self._show()

    def _subjects(self, in_use: Model) -> dict[ChoiceSubject, str]:
        """The model in use, any other that has a choice of its own, and the families."""
        subjects: dict[ChoiceSubject, str] = {}
        for model in [in_use, *self._book.table.models.values()]:
            if model.name == in_use.name or self._book.choices.chosen_for(model.name):
                subjects[model.name] = tr("Only {model}").format(model=model.full_title)
        for family in FAMILIES:
            subjects[family] = family.title
        return subjects

    def _opening_subject(self, model: Model) -> ChoiceSubject:
        if self._book.choices.chosen_for(model.name):
            return model.name
        return family_of(model) or model.name

    def _show(self) -> None:
        subject = self.subject.value
        self.tokenizer.clear()
        self.tokenizer.addItem(tr("The best that Tessera knows"), "")
        for name in self._services.catalog.stored():
            self.tokenizer.addItem(name, name)
        self.tokenizer.setCurrentIndex(self.tokenizer.findData(self._book.choices.chosen_for(subject)))
        models = self._book.table.models
        if isinstance(subject, ModelFamily):
            members = [each for each in models.values() if family_of(each) == subject]
            advice = subject.advice
            self.outcome.setText(_how_counted(members))
        else:
            members = [models[subject]]
            advice = advice_for(models[subject])
            self.outcome.setText(method_for(models[subject]).explanation)
        is_exact = all(method_for(model).accuracy is Accuracy.EXACT for model in members)
        self.advice.setText(tr("No other file is needed.") if is_exact else advice)

    def _choose(self) -> None:
        try:
            self._book.choose_tokenizer(self.subject.value, self.tokenizer.currentData())
        except TesseraError as error:
            self.failed.emit(str(error))
        else:
            self.changed.emit()
        self._show()


def _how_counted(models: list[Model]) -> str:
    methods = [method_for(model) for model in models]
    counts = Counter((method.name, method.accuracy) for method in methods)
    sentences = []
    for (name, accuracy), count in counts.most_common():
        sentence = tr_plural(
            "{count} model is counted with {tokenizer} ({accuracy}).",
            "{count} models are counted with {tokenizer} ({accuracy}).",
            count,
        )
        sentences.append(sentence.format(count=count, tokenizer=name, accuracy=accuracy.label))
    return " ".join(sentences)
