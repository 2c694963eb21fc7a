"""Edit a model's prices, add a model, or choose a currency."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit, QWidget

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.pricing.prices import Accuracy, Model, Rate
from tessera.pricing.table_format import ModelEntry
from tessera.storage.schema import convert_whole
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import (
    button,
    choice,
    choose,
    column,
    label,
    line_field,
    number_field,
    row,
    show_text,
)


def _batch_share(model: Model | None, kind: str, start: int) -> Decimal:
    """The part of a price that a batch pays: as before where the model had a batch rate, otherwise half."""
    if model is None or model.batch_rates is None:
        return Decimal("0.5")
    usual = getattr(model.rates, kind) or model.rates.input
    batch = getattr(model.batch_rates, kind) or model.batch_rates.input
    return Decimal(batch.at(start + 1) / usual.at(start + 1)) if usual.at(start + 1) else Decimal(1)


class _FormDialog(QDialog):
    def __init__(self, workspace: Workspace, title: str, note: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._last_field: QWidget | None = None
        self.form = QFormLayout()
        self.problem = label(look="bad", wrap=True)
        save = button(tr("Save"), lambda: self.attempt(self.store), "primary")
        save.setDefault(True)
        self.buttons = row(None, button(tr("Cancel"), self.reject), save)
        self.setLayout(
            column(
                label(note, "muted", wrap=True), self.form, self.problem, self.buttons, margin=14, spacing=10
            )
        )
        self.problem.hide()
        self.setMinimumWidth(440)

    def add(self, field: QWidget) -> None:
        self.form.addRow(field.accessibleName(), field)
        if self._last_field is None:
            field.setFocus()
        else:
            self.setTabOrder(self._last_field, field)
        self._last_field = field

    def amount(self, field: QLineEdit) -> str:
        """A decimal comma is accepted, except where it could as well mark thousands."""
        text = field.text().strip().removeprefix("$")
        if not re.fullmatch(r"\d{1,9}([.,]\d{0,9})?|[.,]\d{1,9}", text) or re.fullmatch(
            r"[1-9]\d*,\d{3}", text
        ):
            raise TesseraError(tr("{0}: type a number such as 2.50 or 1500.").format(field.accessibleName()))
        return str(Decimal(text.replace(",", ".")))

    def attempt(self, change: Callable[[], None]) -> None:
        try:
            change()
        except TesseraError as error:
            show_text(self.problem, str(error))
        else:
            self.workspace.prices_changed.emit()
            self.accept()

    def store(self) -> None:
        raise NotImplementedError


class ModelDialog(_FormDialog):
    def __init__(self, workspace: Workspace, model: Model | None, parent: QWidget) -> None:
        note = tr(
            "Prices are in US dollars a million tokens. What you save here is kept when Tessera is upgraded."
        )
        super().__init__(workspace, tr("Edit prices") if model else tr("Add a model"), note, parent)
        self._model = model
        rates = model.rates if model else None

        def price(name: str, rate: Rate | None, tier: int = 0) -> QLineEdit:
            return line_field(name, " ", str(rate.tiers[tier][1]) if rate and len(rate.tiers) > tier else "")

        self.name = line_field(tr("Name"), " ", model.name if model else "")
        self.name.setReadOnly(model is not None)
        self.input = price(tr("Input"), rates.input if rates else None)
        self.output = price(tr("Reply"), rates.output if rates else None)
        self.cached = price(tr("Cached input (optional)"), rates.cached if rates else None)
        tiers = rates.input.tiers if rates else ()
        self.cliff = number_field(
            tr("Dearer above (input tokens)"), 0, 99_999_999, tiers[1][0] if len(tiers) > 1 else 0
        )
        self.cliff.setSpecialValueText(tr("never"))
        self.long_input = price(tr("Input above that"), rates.input if rates else None, 1)
        self.long_output = price(tr("Reply above that"), rates.output if rates else None, 1)
        self.context = number_field(tr("Context window"), 1, 999_999_999, model.context if model else 128_000)
        self.max_output = number_field(
            tr("Longest reply"), 0, 99_999_999, model.max_output or 0 if model else 0
        )
        self.max_output.setSpecialValueText(tr("unknown"))
        self.tokenizer = choice(
            tr("Count with"), [(name, name) for name in workspace.services.catalog.names()]
        )
        choose(self.tokenizer, model.tokenizer if model else "")
        self.exact, self.batch = (
            QCheckBox(tr("That is this model’s own tokenizer")),
            QCheckBox(tr("It has a batch rate (half price, if new)")),
        )
        self.exact.setChecked(bool(model and model.accuracy == Accuracy.EXACT))
        self.batch.setChecked(bool(model and model.batch_rates))
        for field in (
            self.name,
            self.input,
            self.output,
            self.cached,
            self.cliff,
            self.long_input,
            self.long_output,
            self.batch,
            self.context,
            self.max_output,
            self.tokenizer,
            self.exact,
        ):
            self.add(field)
        book = workspace.services.price_book
        if model and model.name in book.own:
            self.buttons.insertWidget(
                0,
                button(tr("Forget my changes"), lambda: self.attempt(lambda: book.reset_model(model.name))),
            )

    def store(self) -> None:
        name, model, services = self.name.text().strip(), self._model, self.workspace.services
        if not name or (model is None and name in services.prices.models):
            raise TesseraError(tr("Give the model a name that no other has."))
        rates: dict[str, list[list[Any]]] = {
            "input": [[0, self.amount(self.input)]],
            "output": [[0, self.amount(self.output)]],
        }
        if self.cliff.value():
            rates["input"].append([self.cliff.value(), self.amount(self.long_input)])
            rates["output"].append([self.cliff.value(), self.amount(self.long_output)])
        base = Decimal(rates["input"][0][1])
        # Cache rates follow the input rate: in proportion across tiers, and when that is changed.
        shares = (
            {"cached": Decimal(self.amount(self.cached)) / base}
            if self.cached.text().strip() and base
            else {}
        )
        if model and model.rates.cache_write and model.rates.input.at(0):
            shares["cache_write"] = model.rates.cache_write.at(0) / model.rates.input.at(0)
        for kind, share in shares.items():
            rates[kind] = [
                [start, f"{(Decimal(price) * share).quantize(Decimal('1e-9')).normalize():f}"]
                for start, price in rates["input"]
            ]
        batch = {
            kind: [[start, str(Decimal(price) * _batch_share(model, kind, start))] for start, price in tiers]
            for kind, tiers in rates.items()
        }
        same_counter = model is not None and model.tokenizer == self.tokenizer.currentData()
        entry = {
            "name": name,
            "provider": model.provider if model else tr("added by you"),
            "context": self.context.value(),
            "max_input": model.max_input if model and model.context == self.context.value() else None,
            "max_output": self.max_output.value(),
            "tokenizer": self.tokenizer.currentData(),
            "accuracy": Accuracy.EXACT if self.exact.isChecked() else Accuracy.STAND_IN,
            "claude": model.claude if model and same_counter else None,
            "prices": [rates],
            "batch_prices": [batch] * self.batch.isChecked(),
        }
        services.price_book.set_model(convert_whole(entry, ModelEntry))
        if model is None or name == self.workspace.model_name:
            self.workspace.choose_model(name)


class CurrencyDialog(_FormDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        note = tr(
            "Tessera works offline, so it uses the exchange rate that you type. For dollars, use $ and 1."
        )
        super().__init__(workspace, tr("Currency"), note, parent)
        currency = workspace.services.currency
        self.symbol = line_field(tr("Symbol"), "€", currency.symbol)
        self.symbol.setMaxLength(5)
        self.rate = line_field(tr("One US dollar buys"), "0.92", str(currency.per_dollar))
        self.add(self.symbol)
        self.add(self.rate)

    def store(self) -> None:
        rate = self.amount(self.rate)
        if not Decimal(rate) or not re.fullmatch(r"\D+", self.symbol.text().strip()):
            raise TesseraError(tr("Give a symbol such as € or kr, and a rate above zero."))
        self.workspace.services.settings.currency = (self.symbol.text().strip(), rate)
