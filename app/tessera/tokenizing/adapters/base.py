"""What the adapters share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

import numpy as np

from tessera.errors import TesseraError
from tessera.tokenizing.cuts import NO_CUTS, CutRule
from tessera.tokenizing.explaining import Explanation
from tessera.tokenizing.protocol import Ids, Piece, Tokens
from tessera.tokenizing.spelling import without_lone_surrogates

# Some tokenizers mark the start of a text. After a safe cut the text is encoded behind this word,
# whose tokens are then dropped: the same result as in the middle of a text, whatever the marker.
_LEAD_WORD = "a"


class Adapter(ABC):
    name: str
    algorithm: str
    loss: str = ""
    cuts: CutRule = NO_CUTS
    special_tokens: Mapping[str, int] = MappingProxyType({})
    unknown_id: int | None = None
    _marks_start = False

    @property
    def lossless(self) -> bool:
        return not self.loss

    @property
    def size(self) -> int:
        return len(self.token_ids())

    def encode(self, text: str, *, allow_special: bool = False, continues: bool = False) -> Ids:
        text = without_lone_surrogates(text)
        if continues and self._marks_start:
            return self._encode(_LEAD_WORD + text, allow_special)[len(self._encode(_LEAD_WORD, False)) :]
        return self._encode(text, allow_special)

    def tokenize(self, text: str, *, allow_special: bool = False, continues: bool = False) -> Tokens:
        text = without_lone_surrogates(text)
        if not (continues and self._marks_start):
            return self._tokenize(text, allow_special)
        lead = len(self._encode(_LEAD_WORD, False))
        ids, starts, ends = self._tokenize(_LEAD_WORD + text, allow_special)
        return Tokens(ids[lead:], np.maximum(starts[lead:] - 1, 0), np.maximum(ends[lead:] - 1, 0))

    def decode(self, ids: Iterable[int]) -> str:
        pieces = []
        for token_id in map(int, ids):
            piece = self.piece(token_id)
            if piece is None:
                raise TesseraError(f"{token_id} is not an ID in the vocabulary of {self.name}.")
            pieces.append(piece)
        return self._join(pieces)

    def explain(self, text: str, *, continues: bool = False) -> list[Explanation]:
        return self._explain(without_lone_surrogates(text), _LEAD_WORD * (continues and self._marks_start))

    def _explain(self, text: str, lead: str) -> list[Explanation]:
        return []

    @abstractmethod
    def piece(self, token_id: int) -> Piece | None: ...

    @abstractmethod
    def token_ids(self) -> Sequence[int]: ...

    @abstractmethod
    def _tokenize(self, text: str, allow_special: bool) -> Tokens: ...

    def _encode(self, text: str, allow_special: bool) -> Ids:
        return self._tokenize(text, allow_special).ids

    def _join(self, pieces: list[Piece]) -> str:
        return b"".join(piece.data for piece in pieces).decode("utf-8", "replace")
