"""Count a text for a tokenizer or a model, and say how far to trust the count."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tessera.pricing.prices import Accuracy, Model
from tessera.tokenizing.catalog import Catalog
from tessera.tokenizing.claude import ClaudeCounter, claude_available, estimate_parts
from tessera.tokenizing.counters import encode_stream

_PART = 16_000


class Method(NamedTuple):
    """How a model's tokens are counted. Models with equal `counter`s have equal counts."""

    counter: str
    accuracy: Accuracy
    explanation: str


def method_for(model: Model) -> Method:
    if model.claude and claude_available():
        why = "Claude's tokenizer is not published. This count is from ctok, an unofficial reconstruction."
        return Method(f"ctok {model.claude}", Accuracy.ESTIMATE, why)
    if model.accuracy == Accuracy.EXACT:
        return Method(
            model.tokenizer, Accuracy.EXACT, f"Counted with {model.tokenizer}, this model's own tokenizer."
        )
    why = f"This model's own tokenizer is not available, so {model.tokenizer} stands in for it."
    if model.claude:
        why += " It runs low: Claude's count is about 1.1 to 1.5 times as high."
    return Method(model.tokenizer, Accuracy.STAND_IN, why)


class Counters:
    """Counts by `Method.counter`: a tokenizer's name or file, or a generation of ctok."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._claude: dict[str, ClaudeCounter] = {}

    def count(
        self,
        counter: str,
        chunks: Iterable[str],
        *,
        allow_special: bool = False,
        checkpoint: Callable[[], None] = lambda: None,
    ) -> int:
        total = 0
        for count in self._part_counts(counter, chunks, allow_special):
            checkpoint()
            total += count
        return total

    def offset_past(self, counter: str, text: str, tokens: int) -> int | None:
        """The character where the token after the first `tokens` starts, or None if there are no more."""
        position = 0
        if counter.startswith("ctok "):
            for part in estimate_parts([text]):
                position = text.index(part, position)
                if (count := self.count(counter, [part])) > tokens:
                    return position + len(part) * tokens // count  # ctok gives counts, not boundaries
                position, tokens = position + len(part), tokens - count
            return None
        tokenizer = self._catalog.load(counter)
        for part in tokenizer.cuts.split(text, _PART):
            starts = tokenizer.tokenize(part, continues=position > 0).starts
            if len(starts) > tokens:
                return position + int(starts[tokens])
            position, tokens = position + len(part), tokens - len(starts)
        return None

    def _part_counts(self, counter: str, chunks: Iterable[str], allow_special: bool) -> Iterator[int]:
        if not counter.startswith("ctok "):
            return map(len, encode_stream(self._catalog.load(counter), chunks, allow_special=allow_special))
        claude = self._claude.get(counter) or self._claude.setdefault(
            counter, ClaudeCounter(counter.removeprefix("ctok "))
        )
        return map(claude.count_part, estimate_parts(chunks))
