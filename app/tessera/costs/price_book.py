"""The bundled prices, under an imported table if that is newer, under the user's own entries."""

import datetime
import os
from pathlib import Path
from typing import Any

from tessera.costs.prices import TABLE_VERSION, PriceTable, parse_models, read_price_table
from tessera.errors import TesseraError, file_errors
from tessera.storage.atomic import write_atomically
from tessera.storage.versioned import read_versioned, write_versioned

_OLD_AFTER_DAYS = 90


def is_old(table: PriceTable, today: datetime.date | None = None) -> bool:
    return ((today or datetime.date.today()) - table.date).days > _OLD_AFTER_DAYS


class PriceBook:
    """The user's files are apart from the bundled table, so an upgrade leaves them alone."""

    def __init__(self, home: Path) -> None:
        self._own_path, self._imported_path = home / "prices-own.json", home / "prices-imported.json"
        self.problem = ""
        self.own: set[str] = set()
        self.table = self._load()

    def set_model(self, entry: dict[str, Any]) -> None:
        """`entry` is a model as the price table writes it."""
        parse_models([entry], self._own_path)
        self._write_own([*self._own_entries(without=entry["name"]), entry])

    def reset_model(self, name: str) -> None:
        self._write_own(self._own_entries(without=name))

    def import_table(self, path: Path) -> None:
        table = read_price_table(path)
        if table.date < self.table.date:
            raise TesseraError(
                f"{path} is dated {table.date}, older than the prices in use ({self.table.date})."
            )
        with file_errors("read", path):
            write_atomically(self._imported_path, path.read_bytes(), make_folder=True)
        self.table = self._load()

    def _own_entries(self, without: str = "") -> list[Any]:
        entries = (
            read_versioned(self._own_path, TABLE_VERSION).get("models")
            if os.path.isfile(self._own_path)
            else []
        )
        if not isinstance(entries, list):
            raise TesseraError(f"{self._own_path} has no list of models.")
        return [entry for entry in entries if not isinstance(entry, dict) or entry.get("name") != without]

    def _write_own(self, entries: list[Any]) -> None:
        write_versioned(self._own_path, TABLE_VERSION, {"models": entries})
        self.table = self._load()

    def _load(self) -> PriceTable:
        tables, own, self.problem = [read_price_table()], {}, ""
        try:
            own = parse_models(self._own_entries(), self._own_path)
            if os.path.isfile(self._imported_path):
                tables.append(read_price_table(self._imported_path))
        except TesseraError as error:
            self.problem = f"{error} The bundled prices are in use."
        tables.sort(key=lambda table: table.date)
        self.own = set(own)
        return PriceTable(tables[-1].date, tables[0].models | tables[-1].models | own)
