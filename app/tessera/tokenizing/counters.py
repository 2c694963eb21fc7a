"""Counting a text of any length, with a tokenizer or with something that only counts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from tessera.tokenizing.protocol import Ids, Tokenizer

_STREAMED_PART = 16_000
_COUNTED_PART = 4_000

Checkpoint = Callable[[], None]


def carry_on() -> None:
    """The checkpoint of work that cannot be cancelled."""


class Counter(Protocol):
    """Counts a text in parts whose counts add up. A part `continues` unless it is the text's first."""

    def parts(self, chunks: Iterable[str]) -> Iterator[str]:
        """At least one. They join back into the text, and each cut depends only on the letters beside it."""

    def count_part(self, part: str, *, continues: bool) -> int: ...

    def tokens_before(self, part: str, offsets: Sequence[int], *, continues: bool) -> list[int]:
        """How many of the part's tokens start before each of these characters."""

    def start_of_token(self, part: str, number: int, *, continues: bool) -> int:
        """The character at which one of the part's tokens starts."""


@dataclass(frozen=True)
class TokenizerCounter:
    tokenizer: Tokenizer
    allow_special: bool = False

    def parts(self, chunks: Iterable[str]) -> Iterator[str]:
        return _safe_parts(self.tokenizer, chunks, _COUNTED_PART)

    def count_part(self, part: str, *, continues: bool) -> int:
        return len(self.tokenizer.encode(part, allow_special=self.allow_special, continues=continues))

    def tokens_before(self, part: str, offsets: Sequence[int], *, continues: bool) -> list[int]:
        tokens = self.tokenizer.tokenize(part, allow_special=self.allow_special, continues=continues)
        return [int(tokens.starts.searchsorted(offset)) for offset in offsets]

    def start_of_token(self, part: str, number: int, *, continues: bool) -> int:
        tokens = self.tokenizer.tokenize(part, allow_special=self.allow_special, continues=continues)
        return int(tokens.starts[number])


def count(counter: Counter, chunks: Iterable[str], checkpoint: Checkpoint = carry_on) -> int:
    """The tokens of the joined chunks, in bounded memory."""
    total = 0
    for number, part in enumerate(counter.parts(chunks)):
        checkpoint()
        total += counter.count_part(part, continues=number > 0)
    return total


def encode_stream(
    tokenizer: Tokenizer, chunks: Iterable[str], *, allow_special: bool = False
) -> Iterator[Ids]:
    """The IDs of the joined chunks, a part at a time, in bounded memory."""
    for number, part in enumerate(_safe_parts(tokenizer, chunks, _STREAMED_PART)):
        yield tokenizer.encode(part, allow_special=allow_special, continues=number > 0)


def _safe_parts(tokenizer: Tokenizer, chunks: Iterable[str], size: int) -> Iterator[str]:
    for group in tokenizer.cuts.regroup(chunks):
        yield from tokenizer.cuts.split(group, size)
