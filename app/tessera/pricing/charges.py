"""What a job's requests are charged on a model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from tessera.language import tr
from tessera.pricing.prices import Model


@dataclass(frozen=True, kw_only=True)
class Usage:
    """A request in tokens, with its repeats. Each pass starts afresh; each turn resends all before it."""

    input: int
    # The start of the input that the job's other requests have too.
    shared: int = 0
    reply: int = 0
    # Paid for like the reply, but never shown, and not resent in later turns.
    reasoning: int = 0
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

    @property
    def output(self) -> int:
        return self.reply + self.reasoning


class ChargeKind(StrEnum):
    INPUT = "input"
    CACHE_WRITE = "cache_write"
    CACHED = "cached"
    OUTPUT = "output"
    REASONING = "reasoning"

    @property
    def is_input(self) -> bool:
        return self not in (ChargeKind.OUTPUT, ChargeKind.REASONING)

    @property
    def label(self) -> str:
        labels = {
            ChargeKind.INPUT: tr("Input"),
            ChargeKind.CACHE_WRITE: tr("Into cache"),
            ChargeKind.CACHED: tr("From cache"),
            ChargeKind.OUTPUT: tr("Reply"),
            ChargeKind.REASONING: tr("Reasoning"),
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


class _CacheUse(NamedTuple):
    """Of the tokens that one turn sends, over all its passes."""

    read: int = 0
    stored: int = 0


def charges_for(model: Model, usages: Sequence[Usage]) -> list[Charge]:
    return combined(charges_by_request(model, usages))


def charges_by_request(model: Model, usages: Sequence[Usage]) -> list[list[Charge]]:
    """The requests are sent in this order, each soon after the one before."""
    return [
        combined(_charges_of_turn(model, usage, turn, is_first=number == 0) for turn in range(usage.turns))
        for number, usage in enumerate(usages)
    ]


def dollars_for(model: Model, usages: Sequence[Usage]) -> Decimal:
    """Only the sum, which is quicker than listing the charges."""
    return dollars_of(
        charge
        for number, usage in enumerate(usages)
        for turn in range(usage.turns)
        for charge in _charges_of_turn(model, usage, turn, is_first=number == 0)
    )


def combined(groups: Iterable[Iterable[Charge]]) -> list[Charge]:
    """One charge for each kind and price, with the input's first."""
    tokens: defaultdict[tuple[ChargeKind, Decimal], int] = defaultdict(int)
    for group in groups:
        for charge in group:
            tokens[charge.kind, charge.price] += charge.tokens
    charges = [Charge(kind, count, price) for (kind, price), count in tokens.items() if count]
    return sorted(charges, key=lambda charge: not charge.kind.is_input)


def dollars_of(charges: Iterable[Charge]) -> Decimal:
    return sum((charge.dollars for charge in charges), Decimal(0))


def _charges_of_turn(model: Model, usage: Usage, turn: int, *, is_first: bool) -> Iterator[Charge]:
    """Over all the passes. The size of the turn's input decides the tier of every rate."""
    rates = model.rates_for(batch=usage.batch)
    size = usage.input_at(turn)
    at_full_rate = size * usage.passes
    if usage.cached and rates.cached:
        cache = _cache_use(usage, turn, model.min_cacheable, is_first=is_first)
        stored_for_a_fee = cache.stored if rates.cache_write else 0
        yield Charge(ChargeKind.INPUT, at_full_rate - cache.read - stored_for_a_fee, rates.input.at(size))
        if rates.cache_write:
            yield Charge(ChargeKind.CACHE_WRITE, cache.stored, rates.cache_write.at(size))
        yield Charge(ChargeKind.CACHED, cache.read, rates.cached.at(size))
    else:
        yield Charge(ChargeKind.INPUT, at_full_rate, rates.input.at(size))
    yield Charge(ChargeKind.OUTPUT, usage.reply * usage.passes, rates.output.at(size))
    yield Charge(ChargeKind.REASONING, usage.reasoning * usage.passes, rates.output.at(size))


def _cache_use(usage: Usage, turn: int, shortest: int, *, is_first: bool) -> _CacheUse:
    """A start that was sent before is read, and one that will be sent again is stored, if long enough."""
    size = usage.input_at(turn)
    if size < shortest:
        return _CacheUse()
    if turn:
        before = usage.input_at(turn - 1)
        read = before * usage.passes if before >= shortest else 0
        return _CacheUse(read, stored=size * usage.passes - read)
    shared = usage.shared if usage.shared >= shortest else 0
    from_other_requests = 0 if is_first else shared
    is_sent_again = usage.passes > 1 or usage.turns > 1
    to_keep = size if is_sent_again else shared
    return _CacheUse(
        read=from_other_requests + size * (usage.passes - 1), stored=to_keep - from_other_requests
    )
