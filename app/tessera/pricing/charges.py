"""What one request is charged on a model, and whether it fits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from tessera.language import tr
from tessera.pricing.prices import Model, Rates


@dataclass(frozen=True, kw_only=True)
class Usage:
    """A request in tokens, with its repeats. Each pass starts afresh; each turn resends all before it."""

    input: int
    reply: int = 0
    passes: int = 1
    turns: int = 1
    follow_up: int = 0
    cached: bool = False
    batch: bool = False

    def input_at(self, turn: int) -> int:
        return self.input + turn * (self.reply + self.follow_up)

    @property
    def largest_input(self) -> int:
        return self.input_at(self.turns - 1)


class ChargeKind(StrEnum):
    INPUT = "input"
    CACHE_WRITE = "cache_write"
    CACHED = "cached"
    OUTPUT = "output"

    @property
    def label(self) -> str:
        labels = {
            ChargeKind.INPUT: tr("Input"),
            ChargeKind.CACHE_WRITE: tr("Into cache"),
            ChargeKind.CACHED: tr("From cache"),
            ChargeKind.OUTPUT: tr("Reply"),
        }
        return labels[self]


class Charge(NamedTuple):
    kind: ChargeKind
    tokens: int
    # In US dollars a million tokens.
    price: Decimal

    @property
    def dollars(self) -> Decimal:
        return self.tokens * self.price / 1_000_000


class Fit(NamedTuple):
    """The largest turn of a request, with its reply, against the room that there is for it."""

    needed: int
    reply: int
    limit: int
    # The model cannot write so long a reply at once.
    reply_too_long: bool

    @property
    def over(self) -> int:
        return max(0, self.needed - self.limit)


def charges_for(model: Model, usages: Iterable[Usage]) -> list[Charge]:
    """One charge for each kind and price, with the replies last."""
    tokens: defaultdict[tuple[ChargeKind, Decimal], int] = defaultdict(int)
    for usage in usages:
        rates = model.batch_rates if usage.batch and model.batch_rates else model.rates
        for turn in range(usage.turns):
            for charge in _charges_of_turn(rates, usage, turn):
                tokens[charge.kind, charge.price] += charge.tokens
    charges = [Charge(kind, count, price) for (kind, price), count in tokens.items() if count]
    return sorted(charges, key=lambda charge: charge.kind is ChargeKind.OUTPUT)


def _charges_of_turn(rates: Rates, usage: Usage, turn: int) -> Iterator[Charge]:
    """Over all the passes. The size of the turn's input decides the tier of every rate."""
    size = usage.input_at(turn)
    sent = size * usage.passes
    if usage.cached and rates.cached and usage.passes * usage.turns > 1:
        # What was sent before is read from the cache: the earlier turns, or the first pass's request.
        seen = usage.input_at(turn - 1) * usage.passes if turn else sent - size
        if rates.cache_write:
            yield Charge(ChargeKind.CACHE_WRITE, sent - seen, rates.cache_write.at(size))
        else:
            yield Charge(ChargeKind.INPUT, sent - seen, rates.input.at(size))
        yield Charge(ChargeKind.CACHED, seen, rates.cached.at(size))
    else:
        yield Charge(ChargeKind.INPUT, sent, rates.input.at(size))
    yield Charge(ChargeKind.OUTPUT, usage.reply * usage.passes, rates.output.at(size))


def fit_of(model: Model, usage: Usage, budget: int = 0) -> Fit:
    """A `budget` is the user's own limit, and 0 is none."""
    limit = model.context
    if budget:
        limit = min(limit, budget)
    if model.max_input:
        limit = min(limit, model.max_input + usage.reply)
    return Fit(
        needed=usage.largest_input + usage.reply,
        reply=usage.reply,
        limit=limit,
        reply_too_long=model.max_output is not None and usage.reply > model.max_output,
    )
