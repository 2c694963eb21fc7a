"""How far off a stand-in's count may be, going by what other modern tokenizers make of the same text."""

from collections.abc import Iterable
from itertools import tee, zip_longest
from typing import NamedTuple

from tessera.indexing.tally import Tally
from tessera.language import tr
from tessera.pricing.methods import Counters, Method
from tessera.pricing.prices import Accuracy
from tessera.tokenizing.counters import Checkpoint, Counter

_MODERN = ("o200k_base", "qwen3", "mistral-tekken")


class Spread(NamedTuple):
    low: int
    high: int

    @property
    def sentence(self) -> str:
        return tr("Modern tokenizers give this text {low:,} to {high:,} tokens.").format(
            low=self.low, high=self.high
        )


def spread_of(counts: Iterable[int]) -> Spread:
    ordered = sorted(counts)
    return Spread(ordered[0], ordered[-1])


def peers_of(method: Method, counters: Counters, *, allow_special: bool) -> list[Counter]:
    """The other counters for a stand-in's spread. Any other kind of count has none."""
    if method.accuracy is not Accuracy.STAND_IN:
        return []
    names = [name for name in _MODERN if name != method.tokenizer]
    return [counters.of(Method(name), allow_special=allow_special) for name in names]


def modern_counters(counters: Counters, *, allow_special: bool) -> list[Counter]:
    return [counters.of(Method(name), allow_special=allow_special) for name in _MODERN]


def count_with_each(counters: list[Counter], chunks: Iterable[str]) -> list[int]:
    """They go through the text side by side, so that a stream is read once and little of it is held."""
    streams = [counter.parts(own) for counter, own in zip(counters, tee(chunks, len(counters)), strict=True)]
    totals = [0] * len(counters)
    for step, parts in enumerate(zip_longest(*streams)):
        for number, part in enumerate(parts):
            if part is not None:
                totals[number] += counters[number].count_part(part, continues=step > 0)
    return totals


class SpreadKeeper:
    """Counts again only what has changed since the last text. It is for one thread at a time."""

    def __init__(self) -> None:
        self._tallies: dict[Counter, Tally] = {}

    def spread(self, peers: list[Counter], text: str, own_count: int, checkpoint: Checkpoint) -> Spread:
        self._tallies = {peer: self._tallies.get(peer, Tally(peer)).of(text, checkpoint) for peer in peers}
        return spread_of([own_count, *(tally.total for tally in self._tallies.values())])
