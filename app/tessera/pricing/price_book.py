"""The bundled prices, under an imported table if that is newer, under the user's own entries."""

import os
from pathlib import Path

import msgspec

from tessera.errors import TesseraError, reading_errors
from tessera.language import tr
from tessera.pricing.prices import PriceTable
from tessera.pricing.table_format import (
    TABLE_VERSION,
    ModelEntry,
    bundled_price_table,
    models_on,
    read_price_table,
)
from tessera.storage.atomic import write_atomically
from tessera.storage.stored_file import StoredFile, keep_copy


class _OwnPrices(msgspec.Struct):
    models: list[ModelEntry] = []


class PriceBook:
    """The user's files are apart from the bundled table, so an upgrade leaves them alone."""

    def __init__(self, home: Path) -> None:
        self._own_file = StoredFile(home / "prices-own.json", _OwnPrices, TABLE_VERSION, lenient=True)
        self._imported_path = home / "prices-imported.json"
        self._imported_problem = ""
        # The names of the models that the user has added or edited.
        self.own: set[str] = set()
        self.table = self._load()

    @property
    def problem(self) -> str:
        """What could not be used of the user's files, as a message."""
        return f"{self._own_file.problem} {self._imported_problem}".strip()

    def set_model(self, entry: ModelEntry) -> None:
        self._write_own([*self._own_entries_except(entry.name), entry])

    def reset_model(self, name: str) -> None:
        self._write_own(self._own_entries_except(name))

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
        self.table = self._load()

    def _own_entries_except(self, name: str) -> list[ModelEntry]:
        return [entry for entry in self._own_file.read().models if entry.name != name]

    def _write_own(self, entries: list[ModelEntry]) -> None:
        self._own_file.update(msgspec.to_builtins(_OwnPrices(entries)))
        self.table = self._load()

    def _load(self) -> PriceTable:
        tables = [bundled_price_table()]
        self._imported_problem = ""
        if os.path.isfile(self._imported_path):
            try:
                imported, self._imported_problem = read_price_table(self._imported_path)
                tables.append(imported)
            except TesseraError as error:
                self._imported_problem = str(error)
        tables.sort(key=lambda table: table.date)
        older, newest = tables[0], tables[-1]
        own = models_on(None, self._own_file.read().models)
        self.own = set(own)
        return PriceTable(newest.date, older.models | newest.models | own)
