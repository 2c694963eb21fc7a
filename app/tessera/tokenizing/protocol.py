"""What every tokenizer offers, whichever library is behind it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

from tessera.tokenizing.cuts import CutRule

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from tessera.tokenizing.explaining import Explanation

Ids: TypeAlias = "NDArray[np.uint32]"
Offsets: TypeAlias = "NDArray[np.int64]"


# One more than the largest number that `Ids` can hold.
ID_LIMIT = 2**32


class TokenizerAlgorithm(StrEnum):
    """How a tokenizer finds the tokens of a text."""

    BPE = "BPE"
    WORDPIECE = "WordPiece"
    UNIGRAM = "Unigram"
    WORDS = "words"
    CHARACTERS = "characters"
    BYTES = "bytes"

    @property
    def has_steps(self) -> bool:
        """Whether a word's tokens are worked out, rather than simply looked up."""
        return self in (TokenizerAlgorithm.BPE, TokenizerAlgorithm.WORDPIECE, TokenizerAlgorithm.UNIGRAM)


class Tokens(NamedTuple):
    """IDs with the characters that each covers. Ranges can overlap (half an emoji) or leave gaps."""

    ids: Ids
    starts: Offsets
    ends: Offsets

    def ranges(self) -> list[tuple[int, int]]:
        return list(zip(self.starts.tolist(), self.ends.tolist(), strict=True))


class Piece(NamedTuple):
    """One vocabulary entry: the bytes that it stands for and its spelling in the maker's file."""

    id: int
    data: bytes
    raw: str
    special: bool = False
    continuation: bool = False


class Tokenizer(Protocol):
    """Turns text into IDs and back. It is immutable, and safe to use from several threads.

    `continues=True` says that the text follows a safe cut, so it gets no start-of-text marker.
    """

    @property
    def name(self) -> str: ...

    @property
    def algorithm(self) -> TokenizerAlgorithm: ...

    @property
    def size(self) -> int: ...

    @property
    def loss(self) -> str:
        """What decoding cannot bring back, in sentences for the user. Empty when nothing is lost."""

    @property
    def lossless(self) -> bool: ...

    @property
    def cuts(self) -> CutRule: ...

    @property
    def special_tokens(self) -> Mapping[str, int]: ...

    @property
    def unknown_id(self) -> int | None: ...

    def encode(self, text: str, *, allow_special: bool = False, continues: bool = False) -> Ids: ...

    def tokenize(self, text: str, *, allow_special: bool = False, continues: bool = False) -> Tokens: ...

    def decode(self, ids: Iterable[int]) -> str:
        """The text of the IDs. A TesseraError names the first one that is not in the vocabulary."""

    def piece(self, token_id: int) -> Piece | None: ...

    def token_ids(self) -> Sequence[int]:
        """The vocabulary's IDs, ascending."""

    def explain(self, text: str, *, continues: bool = False) -> list[Explanation]:
        """How each word of a short text is encoded. Empty for a tokenizer that has no steps."""
