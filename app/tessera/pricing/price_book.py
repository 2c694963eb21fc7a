"""The bundled prices, under an imported table if that is newer, under the user's own entries."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

import msgspec

from tessera.errors import TesseraError, reading_errors
from tessera.language import tr
from tessera.pricing.prices import Model, PriceTable
from tessera.pricing.table_format import (
    TABLE_VERSION,
    ModelEntry,
    bundled_price_table,
    models_on,
    read_price_table,
)
from tessera.pricing.tokenizer_choices import ChoiceSubject, TokenizerChoices
from tessera.storage.atomic import write_atomically
from tessera.storage.stored_file import StoredFile, keep_copy
from tessera.tokenizing.library import Stored


class _OwnPrices(msgspec.Struct):
    models: list[ModelEntry] = []


class PriceBook:
    """The user's files are apart from the bundled table, so an upgrade leaves them alone.

    The models in `table` carry the tokenizers that the user has chosen from `library`.
    """

    def __init__(self, home: Path, library: Callable[[], Mapping[str, Stored]] = dict) -> None:
        self._own_file = StoredFile(home / "prices-own.json", _OwnPrices, TABLE_VERSION, lenient=True)
        self._imported_path = home / "prices-imported.json"
        self._imported_problem = ""
        self._library = library
        self.choices = TokenizerChoices(home / "model-tokenizers.json")
        # The names of the models that the user has added or edited.
        self.own: set[str] = set()
        # Each model with the tokenizer that its entry names.
        self.as_entered: dict[str, Model] = {}
        self.table = self._load()

    @property
    def problem(self) -> str:
        """What could not be used of the user's files, as a message."""
        problems = [self._own_file.problem, self._imported_problem, self.choices.problem]
        return " ".join(problem for problem in problems if problem)

    def reload(self) -> None:
        """For when the library has changed."""
        self.table = self._load()

    def set_model(self, entry: ModelEntry) -> None:
        before = self.as_entered.get(entry.name)
        self._write_own([*self._own_entries_except(entry.name), entry])
        if before and before.tokenizer != entry.tokenizer and self.choices.chosen_for(entry.name):
            self.choose_tokenizer(entry.name, "")  # or the earlier choice would overrule this one

    def reset_model(self, name: str) -> None:
        self._write_own(self._own_entries_except(name))

    def choose_tokenizer(self, subject: ChoiceSubject, name: str) -> None:
        """Count a model or a family with a tokenizer from the library. No name takes the choice back."""
        stored = self._library().get(name)
        if name and stored is None:
            raise TesseraError(tr("{name} is not in your library.").format(name=name))
        self.choices.choose(subject, stored)
        self.reload()

    def import_table(self, path: Path) -> None:
        table, problem = read_price_table(path)
        if not table.models:
            message = tr("{file} has no model that Tessera can use.").format(file=path)
            raise TesseraError(f"{message} {problem}".strip())
        if table.date < self.table.date:
            message = tr("{file} is dated {date}, older than the prices in use ({current}).")
            raise TesseraError(message.format(file=path, date=table.date, current=self.table.date))
        if self._imported_problem:
            keep_copy(self._imported_path)
        with reading_errors(path):
            data = path.read_bytes()
        write_atomically(self._imported_path, data, make_folder=True)
        self.reload()

    def _own_entries_except(self, name: str) -> list[ModelEntry]:
        return [entry for entry in self._own_file.read().models if entry.name != name]

    def _write_own(self, entries: list[ModelEntry]) -> None:
        self._own_file.update(msgspec.to_builtins(_OwnPrices(entries)))
        self.reload()

    def _load(self) -> PriceTable:
        tables = sorted([bundled_price_table(), *self._imported_tables()], key=lambda table: table.date)
        own = models_on(None, self._own_file.read().models)
        self.own = set(own)
        self.as_entered = _layered([*(table.models for table in tables), own])
        self.choices.read(self._library().values())
        models = {name: self.choices.applied_to(model) for name, model in self.as_entered.items()}
        return PriceTable(tables[-1].date, models)

    def _imported_tables(self) -> list[PriceTable]:
        self._imported_problem = ""
        if not os.path.isfile(self._imported_path):
            return []
        try:
            imported, self._imported_problem = read_price_table(self._imported_path)
        except TesseraError as error:
            self._imported_problem = str(error)
            return []
        return [imported]


def _layered(layers: list[dict[str, Model]]) -> dict[str, Model]:
    """Later layers win. An entry without a title only reprices a model, which keeps its description."""
    models: dict[str, Model] = {}
    for layer in layers:
        for name, model in layer.items():
            is_untitled = model.title == name
            models[name] = _described_like(models[name], model) if is_untitled and name in models else model
    return models


def _described_like(known: Model, model: Model) -> Model:
    """One that the user added before it was bundled has no seller, and must not seem resold."""
    same_seller = model.provider == known.provider
    return replace(
        model,
        title=known.title,
        maker=model.maker or (known.maker if same_seller else ""),
        short_list=known.short_list,
        retired=model.retired or known.retired,
        retires=model.retires or known.retires,
        min_cacheable=model.min_cacheable or known.min_cacheable,
    )
