"""Byte-level BPE from a table of ranks, through tiktoken."""

import re
import string
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import tiktoken

from tessera.errors import TesseraError, first_line, library_errors
from tessera.tokenizing.adapters.base import Adapter
from tessera.tokenizing.cuts import NO_CUTS, WORD_ENDS
from tessera.tokenizing.explaining import Explanation, replay_bpe
from tessera.tokenizing.offsets import tokens_from_byte_lengths
from tessera.tokenizing.patterns import PATTERNS, calls_itself, for_python
from tessera.tokenizing.protocol import Ids, Piece, Tokens
from tessera.tokenizing.rank_files import RankedVocabulary
from tessera.tokenizing.spelling import to_byte_glyphs

if TYPE_CHECKING:
    import regex

# tiktoken's pattern engine overflows its stack on a run of about a million blanks.
_LONG_RUN = 100_000
_LONG_BLANK_RUN = re.compile(rf"(?<!\s)\s{{{_LONG_RUN}}}")
_PROBE = "It's 12 o'clock,\n  Zoë — 猫 🦒!" + string.printable
_PROBE_SECONDS = 2.0


class TiktokenAdapter(Adapter):
    algorithm = "BPE"

    def __init__(self, name: str, vocabulary: RankedVocabulary, *, nfc: bool = False) -> None:
        self.name = name
        self._ranks, self._pattern, specials = vocabulary
        self.special_tokens = specials
        self._special_spellings = frozenset(specials)
        self._special_by_id = {token_id: spelling for spelling, token_id in reversed(specials.items())}
        self._nfc = nfc
        if nfc:
            self.loss = "It joins letters and their accents first (Unicode NFC), so the bytes can differ."
        self.cuts = WORD_ENDS.avoiding(specials) if self._pattern in PATTERNS.values() else NO_CUTS
        try:
            self._encoding = tiktoken.Encoding(
                name, pat_str=self._pattern, mergeable_ranks=self._ranks, special_tokens=specials
            )
        except ValueError as error:
            raise TesseraError(
                f"The splitting pattern of {name} is not valid: {first_line(error)}."
            ) from error
        if self._pattern not in PATTERNS.values():
            self._check_pattern()

    def _check_pattern(self) -> None:
        """tiktoken panics at an empty match, and silently drops what no match covers."""
        if calls_itself(self._pattern):
            raise TesseraError(f"The splitting pattern of {self.name} calls itself. It must not.")
        with library_errors(f"The splitting pattern of {self.name} is not valid"):
            words = [match[0] for match in self._splitter.finditer(_PROBE, timeout=_PROBE_SECONDS)]
        if not all(words):
            raise TesseraError(f"The splitting pattern of {self.name} can match an empty text. It must not.")
        if self.decode(self.encode(_PROBE)) != _PROBE:
            raise self._skipping_error()

    def _skipping_error(self) -> TesseraError:
        return TesseraError(
            f"The splitting pattern of {self.name} skips part of a text. It must match everything."
        )

    def piece(self, token_id: int) -> Piece | None:
        if spelling := self._special_by_id.get(token_id):
            return Piece(token_id, spelling.encode(), spelling, special=True)
        try:
            data = self._encoding.decode_single_token_bytes(token_id)
        except (KeyError, OverflowError):
            return None
        return Piece(token_id, data, to_byte_glyphs(data), continuation=data[:1] != b" ")

    def token_ids(self) -> Sequence[int]:
        return self._sorted_ids

    @cached_property
    def _sorted_ids(self) -> list[int]:
        return sorted([*self._ranks.values(), *self._special_by_id])

    @cached_property
    def _byte_lengths(self) -> "np.typing.NDArray[np.int32]":
        lengths = np.zeros(self._encoding.max_token_value + 1, np.int32)
        lengths[np.fromiter(self._ranks.values(), np.int64)] = np.fromiter(map(len, self._ranks), np.int32)
        for token_id, spelling in self._special_by_id.items():
            lengths[token_id] = len(spelling.encode())
        return lengths

    @cached_property
    def _splitter(self) -> "regex.Pattern[str]":
        import regex

        return regex.compile(for_python(self._pattern))

    def _normalise(self, text: str) -> str:
        return unicodedata.normalize("NFC", text) if self._nfc else text

    def _encode(self, text: str, allow_special: bool) -> Ids:
        text = self._normalise(text)
        if len(text) >= _LONG_RUN and _LONG_BLANK_RUN.search(text):
            return np.fromiter(self._encode_piecewise(text, allow_special), np.uint32)
        allowed = self._special_spellings if allow_special else frozenset()
        with library_errors(f"{self.name} cannot encode this text"):
            return self._encoding.encode_to_numpy(text, allowed_special=allowed, disallowed_special=())

    def _encode_piecewise(self, text: str, allow_special: bool) -> Iterator[int]:
        markers = "|".join(map(re.escape, self.special_tokens)) if allow_special else ""
        for place, part in enumerate(re.split(f"({markers or '(?!)'})", text)):
            if place % 2:
                yield self.special_tokens[part]
            else:
                for word in self._splitter.finditer(part):
                    yield from self._encoding._encode_single_piece(word[0])

    def _tokenize(self, text: str, allow_special: bool) -> Tokens:
        ids = self._encode(text, allow_special)
        normal = self._normalise(text)
        lengths = self._byte_lengths[ids].astype(np.int64)
        # A special token with two spellings is measured by the one that was typed.
        if lengths.sum() != len(normal.encode()):
            self._measure_typed_specials(normal.encode(), ids, lengths)
        tokens = tokens_from_byte_lengths(normal, ids, lengths)
        return tokens if normal == text else _before_normalising(text, tokens)

    def _explain(self, text: str, lead: str) -> list[Explanation]:
        words = (match[0].encode() for match in self._splitter.finditer(self._normalise(text)) if match[0])
        return [
            replay_bpe(
                self._encoding._encode_single_piece(word),
                [bytes([byte]) for byte in word],
                lambda left, right: self._ranks.get(left + right),
            )
            for word in words
        ]

    def _measure_typed_specials(self, data: bytes, ids: Ids, lengths: "np.typing.NDArray[np.int64]") -> None:
        position = 0
        for place, token_id in enumerate(ids.tolist()):
            if token_id in self._special_by_id:
                lengths[place] = data.find(b">", position) + 1 - position
            position += int(lengths[place])
        if position != len(data):
            raise self._skipping_error()


def _before_normalising(text: str, tokens: Tokens) -> Tokens:
    """Move ranges from the NFC text back to the original. NFC never crosses a grapheme cluster."""
    import regex

    starts: list[int] = []
    ends: list[int] = []
    for cluster in regex.finditer(r"\X[\p{M}]*", text):
        normal = unicodedata.normalize("NFC", cluster[0])
        if normal == cluster[0]:
            starts += range(cluster.start(), cluster.end())
            ends += range(cluster.start() + 1, cluster.end() + 1)
        else:
            starts += [cluster.start()] * len(normal)
            ends += [cluster.end()] * len(normal)
    return Tokens(tokens.ids, np.array(starts)[tokens.starts], np.array(ends)[tokens.ends - 1])
