"""A model's rates by date, from genai-prices' objects to the form that prices.json holds."""

import datetime
import math
from decimal import Decimal
from types import SimpleNamespace
from typing import Any

_LITELLM_RATES = {
    "input": "input_cost_per_token",
    "output": "output_cost_per_token",
    "cached": "cache_read_input_token_cost",
    "cache_write": "cache_creation_input_token_cost",
}
_RATES = {
    "input": "input_mtok",
    "output": "output_mtok",
    "cached": "cache_read_mtok",
    "cache_write": "cache_write_mtok",
}


def usual_schedule(model: Any, today: datetime.date) -> list[dict[str, Any]]:
    return _schedule(_price_options(model), today)


def batch_schedule(model: Any, litellm_row: dict[str, Any], today: datetime.date) -> list[dict[str, Any]]:
    """From genai-prices. Where that has none, the usual rates less the discount that litellm has."""
    variants = [variant for variant in model.price_variants or [] if variant.when == {"processing": "batch"}]
    if variants:
        return _schedule(variants, today)
    usual = usual_schedule(model, today)
    shares = _batch_shares(litellm_row)
    if not {"input", "output"} <= shares.keys():
        return []
    # A row with another usual price is about something else, or out of date.
    if not math.isclose(litellm_row["input_cost_per_token"] * 1e6, _base_input_price(usual[0])):
        return []
    return [_discounted(period, shares) for period in usual]


def _batch_shares(litellm_row: dict[str, Any]) -> dict[str, Decimal]:
    """What a batch pays of each usual rate."""
    shares = {}
    for key, field in _LITELLM_RATES.items():
        usual = litellm_row.get(field)
        batch = litellm_row.get(f"{field}_batches")
        if usual and batch:
            shares[key] = Decimal(str(batch)) / Decimal(str(usual))
    return shares


def _discounted(period: dict[str, Any], shares: dict[str, Decimal]) -> dict[str, Any]:
    discounted = {"from": period["from"]} if "from" in period else {}
    for key, share in shares.items():
        if key in period:
            discounted[key] = [[start, f"{Decimal(price) * share:f}"] for start, price in period[key]]
    return discounted


def _rates(prices: Any) -> dict[str, list[list[Any]]]:
    """Each rate as a list of [applies above this many input tokens, dollars a million]."""
    rates = {}
    for key, field in _RATES.items():
        price = getattr(prices, field, None)
        if price is None:
            continue
        if hasattr(price, "tiers"):
            higher_tiers = [[tier.start, str(tier.price)] for tier in price.tiers]
            rates[key] = [[0, str(price.base)], *higher_tiers]
        else:
            rates[key] = [[0, str(price)]]
    return rates


def _base_input_price(rates: dict[str, Any]) -> float:
    _, dollars = rates["input"][0]
    return float(dollars)


def _start_of(constraint: Any, latest: str) -> str:
    """The date that a price starts on, or "". A price for certain hours belongs to the latest period."""
    if hasattr(constraint, "start_time"):
        return latest
    return str(getattr(constraint, "start_date", ""))


def _rates_by_start(options: list[Any]) -> dict[str, dict[str, Any]]:
    """Rates by the date that they start on. Of prices that vary by the hour, the highest."""
    by_start: dict[str, dict[str, Any]] = {}
    for option in options:
        rates = _rates(option.prices)
        if "input" not in rates or "output" not in rates:
            continue
        start = _start_of(option.constraint, latest=max(by_start, default=""))
        rival = by_start.get(start, rates)
        by_start[start] = max(rates, rival, key=_base_input_price)
    return by_start


def _schedule(options: list[Any], today: datetime.date) -> list[dict[str, Any]]:
    """Today's rates and each later change."""
    by_start = _rates_by_start(options)
    current = max((start for start in by_start if start <= str(today)), default="")
    periods = []
    for start, rates in sorted(by_start.items()):
        if start == current:
            periods.append(rates)
        elif start > current:
            periods.append({"from": start, **rates})
    return periods


def _price_options(model: Any) -> list[Any]:
    """A model's prices, each with the constraint under which it applies."""
    if isinstance(model.prices, list):
        return model.prices
    return [SimpleNamespace(constraint=None, prices=model.prices)]
