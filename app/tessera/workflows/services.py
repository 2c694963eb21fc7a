"""The long-lived objects that the window and the command line are handed."""

from functools import cached_property
from pathlib import Path

from tessera.costs.prices import PriceTable, read_price_table
from tessera.storage.settings import Settings
from tessera.tokenizing.catalog import Catalog
from tessera.workflows.counting import Counters


class Services:
    def __init__(self, home: Path, catalog: Catalog | None = None) -> None:
        self.home = home
        self.catalog = (catalog or Catalog()).with_library(home / "tokenizers")
        self.counters = Counters(self.catalog)

    @cached_property
    def settings(self) -> Settings:
        return Settings(self.home / "settings.json")

    @cached_property
    def prices(self) -> PriceTable:
        return read_price_table()
