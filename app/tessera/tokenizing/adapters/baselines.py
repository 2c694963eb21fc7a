"""The three simplest ways to cut text: into bytes, characters or whole words."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
import regex

from tessera.tokenizing.adapters.base import Adapter
from tessera.tokenizing.cuts import WORD_ENDS
from tessera.tokenizing.offsets import code_points, tokens_from_byte_lengths, tokens_from_pairs
from tessera.tokenizing.protocol import Piece, Tokens

_CODE_POINTS = 0x110000
_SURROGATES = range(0xD800, 0xE000)
_WORD_OR_SIGN = regex.compile(r"[\p{L}\p{M}]+|\S")


class ByteTokenizer(Adapter):
    name = algorithm = "bytes"
    cuts = WORD_ENDS

    def piece(self, token_id: int) -> Piece | None:
        return Piece(token_id, bytes([token_id]), f"<0x{token_id:02X}>") if 0 <= token_id < 256 else None

    def token_ids(self) -> Sequence[int]:
        return range(256)

    def _tokenize(self, text: str, allow_special: bool) -> Tokens:
        ids = np.frombuffer(text.encode(), np.uint8).astype(np.uint32)
        return tokens_from_byte_lengths(text, ids, np.ones(len(ids), np.int64))


class CharacterTokenizer(Adapter):
    name = algorithm = "characters"
    cuts = WORD_ENDS

    @property
    def size(self) -> int:
        return _CODE_POINTS - len(_SURROGATES)

    def piece(self, token_id: int) -> Piece | None:
        if not 0 <= token_id < _CODE_POINTS or token_id in _SURROGATES:
            return None
        return Piece(token_id, chr(token_id).encode(), f"U+{token_id:04X}")

    def token_ids(self) -> Sequence[int]:
        """Only the characters that Unicode has assigned are listed; any code point encodes."""
        return self._assigned

    @cached_property
    def _assigned(self) -> list[int]:
        unlisted = {"Cn", "Co", "Cs"}
        return [point for point in range(_CODE_POINTS) if unicodedata.category(chr(point)) not in unlisted]

    def _tokenize(self, text: str, allow_special: bool) -> Tokens:
        starts = np.arange(len(text), dtype=np.int64)
        return Tokens(code_points(text), starts, starts + 1)


class WordTokenizer(Adapter):
    """A fixed list of lower-case words and signs, numbered from 0. The unknown entry comes last."""

    algorithm = "words"
    cuts = WORD_ENDS
    loss = "It drops capitals and spacing, and every word that is not on its list becomes [UNK]."

    def __init__(self, name: str, words: Sequence[str]) -> None:
        self.name = name
        self._words = list(words)
        self._ids = {word: token_id for token_id, word in enumerate(words)}
        self.unknown_id = len(words)

    def piece(self, token_id: int) -> Piece | None:
        if token_id == self.unknown_id:
            return Piece(token_id, b"[UNK]", "[UNK]", special=True)
        if not 0 <= token_id < len(self._words):
            return None
        return Piece(token_id, self._words[token_id].encode(), self._words[token_id])

    def token_ids(self) -> Sequence[int]:
        return range(len(self._words) + 1)

    def _tokenize(self, text: str, allow_special: bool) -> Tokens:
        matches = list(_WORD_OR_SIGN.finditer(text))
        ids = [self._ids.get(match[0].lower(), len(self._words)) for match in matches]
        return tokens_from_pairs(ids, [match.span() for match in matches])

    def _join(self, pieces: list[Piece]) -> str:
        return " ".join(piece.data.decode() for piece in pieces)


class PieceListTokenizer(Adapter):
    """A made-up vocabulary with IDs of its own, matched longest first."""

    algorithm = "words"
    loss = "It skips everything that is not on its list."

    def __init__(self, name: str, ids: Mapping[str, int]) -> None:
        self.name = name
        self._ids = {piece: token_id for piece, token_id in ids.items() if piece and token_id < 2**32}
        self._pieces = {token_id: piece for piece, token_id in self._ids.items()}
        self._pattern = regex.compile(
            "|".join(map(regex.escape, sorted(self._ids, key=len, reverse=True))) or "(?!)"
        )

    def piece(self, token_id: int) -> Piece | None:
        text = self._pieces.get(token_id)
        return Piece(token_id, text.encode(), text) if text else None

    def token_ids(self) -> Sequence[int]:
        return sorted(self._pieces)

    def _tokenize(self, text: str, allow_special: bool) -> Tokens:
        matches = list(self._pattern.finditer(text))
        return tokens_from_pairs(
            [self._ids[match[0]] for match in matches], [match.span() for match in matches]
        )
