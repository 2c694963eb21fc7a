"""Models and what they charge, in US dollars a million tokens."""

import datetime
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from tessera.errors import TesseraError
from tessera.language import tr

_OLD_AFTER_DAYS = 90


class Accuracy(StrEnum):
    """How far a count can be trusted."""

    EXACT = "exact"
    ESTIMATE = "estimate"
    STAND_IN = "stand-in"

    @property
    def label(self) -> str:
        labels = {
            Accuracy.EXACT: tr("exact"),
            Accuracy.ESTIMATE: tr("estimate"),
            Accuracy.STAND_IN: tr("stand-in"),
        }
        return labels[self]


class Rate(NamedTuple):
    """Prices by request size, as ascending (start, price). Past a start, the whole request pays its price."""

    tiers: tuple[tuple[int, Decimal], ...]

    def tier_at(self, input_tokens: int) -> tuple[int, Decimal]:
        for start, price in reversed(self.tiers):
            if input_tokens > start:
                return start, price
        return self.tiers[0]

    def at(self, input_tokens: int) -> Decimal:
        return self.tier_at(input_tokens)[1]


class Rates(NamedTuple):
    input: Rate
    output: Rate
    cached: Rate | None = None
    cache_write: Rate | None = None


@dataclass(frozen=True)
class Model:
    name: str
    # Whose price this is, which need not be the maker.
    provider: str
    # A limit is None where it is not known.
    context: int | None
    tokenizer: str
    accuracy: Accuracy
    rates: Rates
    batch_rates: Rates | None = None
    max_input: int | None = None
    max_output: int | None = None
    # The generation of Claude's tokenizer, as ctok names it.
    claude: str | None = None
    # Its name for people to read, such as "Claude Sonnet 5.5".
    title: str = ""
    maker: str = ""
    # Whether the list of models opens with it.
    short_list: bool = True
    # The day on which it was withdrawn, and the day announced for that while it is still on sale.
    retired: datetime.date | None = None
    retires: datetime.date | None = None
    # A shorter start of a request is not cached. It is 0 where that is not known.
    min_cacheable: int = 0
    # `tokenizer` is one from the user's library.
    tokenizer_is_added: bool = False

    @property
    def is_resold(self) -> bool:
        """Its price is a host's. A host's models have its name before theirs, whoever made them."""
        if self.maker:
            return bool(self.provider) and self.provider != self.maker
        return "/" in self.name and self.title != self.name

    @property
    def full_title(self) -> str:
        """With the seller, where that is not the maker."""
        if self.is_resold:
            return tr("{model} via {seller}").format(model=self.title, seller=self.provider)
        return self.title

    def rates_for(self, *, batch: bool) -> Rates:
        """Where a batch has no rate of some kind, the usual one applies."""
        if not (batch and self.batch_rates):
            return self.rates
        return self.batch_rates._replace(
            cached=self.batch_rates.cached or self.rates.cached,
            cache_write=self.batch_rates.cache_write or self.rates.cache_write,
        )

    def matches(self, search: str) -> bool:
        """Every word is in its name, title, maker or seller, so "Sonnet 4.5" finds claude-sonnet-4-5."""
        described = searchable(f"{self.name} {self.full_title} {self.maker} {self.provider}")
        return all(searchable(word) in described for word in search.split())


def searchable(text: str) -> str:
    """Names and titles differ in case, and in whether a hyphen, a point or a space parts their words."""
    return "-".join(text.casefold().replace(".", "-").split())


@dataclass(frozen=True)
class PriceTable:
    date: datetime.date
    models: dict[str, Model]

    def is_old(self, today: datetime.date | None = None) -> bool:
        age = (today or datetime.date.today()) - self.date
        return age.days > _OLD_AFTER_DAYS

    def model(self, name: str) -> Model:
        if found := self.models.get(name) or self.models.get(name.lower()):
            return found
        import difflib

        if close := difflib.get_close_matches(name.lower(), self.models, n=3):
            message = tr("There is no model named {name}. Did you mean {similar}?")
            raise TesseraError(message.format(name=name, similar=", ".join(close)))
        raise TesseraError(
            tr("There is no model named {name}. `tessera models` lists them.").format(name=name)
        )
