"""Models and what they charge, in US dollars a million tokens."""

import datetime
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from tessera.errors import TesseraError
from tessera.storage.paths import resource
from tessera.storage.versioned import read_versioned

TABLE_VERSION = 1
EXACT, ESTIMATE, STAND_IN = "exact", "estimate", "stand-in"


class Rate(NamedTuple):
    """Prices by request size. A tier is a cliff: past its start, the whole request pays it."""

    tiers: tuple[tuple[int, Decimal], ...]

    def at(self, input_tokens: int) -> Decimal:
        return next(price for start, price in reversed(self.tiers) if input_tokens > start or not start)


class Rates(NamedTuple):
    input: Rate
    output: Rate
    cached: Rate | None = None
    cache_write: Rate | None = None


@dataclass(frozen=True)
class Model:
    name: str
    provider: str
    context: int
    tokenizer: str
    accuracy: str
    rates: Rates
    batch_rates: Rates | None = None
    max_input: int | None = None
    max_output: int | None = None
    # The generation of Claude's tokenizer, as ctok names it.
    claude: str | None = None

    def matches(self, search: str) -> bool:
        """Every word is in the name or the maker's, so "Sonnet 4.5" finds claude-sonnet-4-5."""
        described = f"{self.name} {self.provider}".casefold().replace(".", "-")
        return all(word in described for word in search.casefold().replace(".", "-").split())


@dataclass(frozen=True)
class PriceTable:
    date: datetime.date
    models: dict[str, Model]

    def model(self, name: str) -> Model:
        if found := self.models.get(name) or self.models.get(name.lower()):
            return found
        import difflib

        close = difflib.get_close_matches(name.lower(), self.models, n=3)
        hint = f"Did you mean {' or '.join(close)}?" if close else "`tessera models` lists them."
        raise TesseraError(f"There is no model named {name}. {hint}")


def read_price_table(path: Path | None = None, today: datetime.date | None = None) -> PriceTable:
    """The bundled table by default, with the prices that apply today."""
    path = path or resource("prices.json")
    content = read_versioned(path, TABLE_VERSION)
    try:
        date = datetime.date.fromisoformat(content["date"])
        entries = list(content["models"])
    except (KeyError, TypeError, ValueError) as error:
        raise TesseraError(f"{path} is not a price table: it needs a date and a list of models.") from error
    return PriceTable(date, parse_models(entries, path, today))


def parse_models(entries: list[Any], path: Path, today: datetime.date | None = None) -> dict[str, Model]:
    day = str(today or datetime.date.today())
    models = {}
    for number, entry in enumerate(entries, 1):
        try:
            model = _parse_model(entry, day)
        except KeyError as error:
            raise TesseraError(f"{path}, model {number}: {error} is missing.") from error
        except (TypeError, ValueError, ArithmeticError, AttributeError, IndexError) as error:
            raise TesseraError(f"{path}, model {number}: a price, limit or label is not valid.") from error
        models[model.name] = model
    return models


def _parse_model(entry: dict[str, Any], day: str) -> Model:
    rates = _current_rates(entry["prices"], day)
    accuracy = entry.get("accuracy", STAND_IN)
    if rates is None or int(entry["context"]) < 1 or accuracy not in (EXACT, STAND_IN):
        raise ValueError(entry["name"])
    return Model(
        name=str(entry["name"]),
        provider=str(entry.get("provider", "")),
        context=int(entry["context"]),
        tokenizer=str(entry["tokenizer"]),
        accuracy=accuracy,
        rates=rates,
        batch_rates=_current_rates(entry.get("batch_prices", []), day),
        max_input=int(entry.get("max_input") or 0) or None,
        max_output=int(entry.get("max_output") or 0) or None,
        claude=entry.get("claude"),
    )


def _current_rates(schedule: list[dict[str, Any]], day: str) -> Rates | None:
    started = [period for period in schedule if period.get("from", "") <= day]
    if not started:
        return None
    period = max(started, key=lambda period: period.get("from", ""))
    optional = (_parse_rate(period[key]) if key in period else None for key in ("cached", "cache_write"))
    return Rates(_parse_rate(period["input"]), _parse_rate(period["output"]), *optional)


def _parse_rate(tiers: list[list[Any]]) -> Rate:
    rate = Rate(tuple(sorted((int(start), Decimal(str(price))) for start, price in tiers)))
    if rate.tiers[0][0] != 0 or not all(0 <= price < 10**9 for _, price in rate.tiers):
        raise ValueError(tiers)
    return rate
