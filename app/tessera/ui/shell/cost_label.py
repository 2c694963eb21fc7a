"""The status bar's cost of sending the whole text to the chosen model."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel

from tessera.language import tr
from tessera.pricing.money import charge
from tessera.pricing.prices import Accuracy
from tessera.quoting.counting import method_for
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import later, plain_tooltip


class CostLabel(QLabel):
    recounted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._workspace = workspace
        # The model's own count, when it is not the one in the editor: (what was counted, tokens).
        self._model_count: tuple[tuple[object, ...], int] | None = None
        self._recount = later(self, 400, self._count_for_model)
        self.setMinimumWidth(1)

    def _subject(self) -> tuple[object, ...]:
        workspace = self._workspace
        document = workspace.document
        return (document, method_for(workspace.model).counter, workspace.allow_special, document.revision)

    def refresh(self) -> None:
        workspace = self._workspace
        index = workspace.document.counted
        if index is None:
            self.clear()
            return
        model = workspace.model
        method = method_for(model)
        tokens, note = index.total, ""
        if method.counter != workspace.tokenizer_name:
            subject = self._subject()
            if self._model_count is None or self._model_count[0] != subject:
                self._recount.start()
            if self._model_count is None or self._model_count[0][:2] != subject[:2]:
                self.setText(tr("Counting for {0}…").format(model.name))
                return
            tokens = self._model_count[1]
            fresh = self._model_count[0] == subject
            note = (tr(" as {0:,} tokens") if fresh else tr(" as {0:,} tokens (out of date)")).format(tokens)
        price = model.rates.input.at(tokens)
        currency = workspace.services.currency
        text = (
            tr("{0} to send to {1}{2}")
            if method.accuracy == Accuracy.EXACT
            else tr("about {0} to send to {1}{2}")
        )
        self.setText(text.format(currency.format(charge(tokens, price)), model.name, note))
        basis = tr("{0} a million input tokens, as of {1}. The reply costs extra.")
        self.setToolTip(
            plain_tooltip(basis.format(currency.format_rate(price), workspace.services.prices.date))
        )

    def _count_for_model(self) -> None:
        workspace = self._workspace
        subject, text = self._subject(), workspace.document.snapshot()
        counter, special = method_for(workspace.model).counter, workspace.allow_special

        def done(tokens: int) -> None:
            self._model_count = (subject, tokens)
            self.refresh()
            self.recounted.emit()

        count = workspace.services.counters.count
        workspace.tasks.run(
            self,
            "count",
            lambda task: count(counter, [text()], allow_special=special, checkpoint=task.checkpoint),
            done,
        )
