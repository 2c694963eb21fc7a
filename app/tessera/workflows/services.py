"""The long-lived objects that the window and the command line are handed."""

from decimal import Decimal
from functools import cached_property
from pathlib import Path

from tessera.costs.money import Currency
from tessera.costs.price_book import PriceBook
from tessera.costs.prices import PriceTable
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
    def price_book(self) -> PriceBook:
        return PriceBook(self.home)

    @property
    def prices(self) -> PriceTable:
        return self.price_book.table

    @property
    def currency(self) -> Currency:
        match self.settings.strings("currency"):
            case [symbol, rate] if rate.replace(".", "", 1).isdecimal():
                return Currency(symbol, Decimal(rate))
        return Currency()
