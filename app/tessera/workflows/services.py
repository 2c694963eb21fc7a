"""The long-lived objects that the window and the command line are handed."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tessera.storage.settings import Settings
from tessera.tokenizing.catalog import Catalog

if TYPE_CHECKING:  # each is imported on first use, as the window's first paint needs none
    from tessera.costs.money import Currency
    from tessera.costs.price_book import PriceBook
    from tessera.costs.prices import PriceTable
    from tessera.workflows.counting import Counters


class Services:
    def __init__(self, home: Path, catalog: Catalog | None = None) -> None:
        self.home = home
        self.catalog = (catalog or Catalog()).with_library(home / "tokenizers")

    @cached_property
    def counters(self) -> Counters:
        from tessera.workflows.counting import Counters

        return Counters(self.catalog)

    @cached_property
    def settings(self) -> Settings:
        return Settings(self.home / "settings.json")

    @cached_property
    def price_book(self) -> PriceBook:
        from tessera.costs.price_book import PriceBook

        return PriceBook(self.home)

    @property
    def prices(self) -> PriceTable:
        return self.price_book.table

    @property
    def currency(self) -> Currency:
        from decimal import Decimal

        from tessera.costs.money import Currency

        match self.settings.strings("currency"):
            case [symbol, rate] if rate.replace(".", "", 1).isdecimal():
                return Currency(symbol, Decimal(rate))
        return Currency()
