"""Counting a text of any length."""

from collections.abc import Iterable, Iterator

from tessera.tokenizing.protocol import Ids, Tokenizer

_PART = 16_000


def encode_stream(
    tokenizer: Tokenizer, chunks: Iterable[str], *, allow_special: bool = False
) -> Iterator[Ids]:
    """The IDs of the joined chunks, a part at a time, in bounded memory."""
    continues = False
    for group in tokenizer.cuts.regroup(chunks):
        for part in tokenizer.cuts.split(group, _PART):
            yield tokenizer.encode(part, allow_special=allow_special, continues=continues)
            continues = True
