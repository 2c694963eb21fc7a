"""A SentencePiece .model, through sentencepiece."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

import numpy as np
import sentencepiece

from tessera.errors import TesseraError
from tessera.tokenizing.adapters.base import Adapter
from tessera.tokenizing.cuts import NO_CUTS, WORD_ENDS
from tessera.tokenizing.explaining import Explanation, best_splits, replay_bpe
from tessera.tokenizing.offsets import tokens_from_pairs
from tessera.tokenizing.protocol import Ids, Piece, Tokens

_MARKER = "▁"
_TRAINER_SPEC, _MODEL_TYPE, _BPE = 2, 3, 2


class SentencePieceAdapter(Adapter):
    _marks_start = True

    def __init__(self, name: str, model: bytes, file_name: str) -> None:
        self.name = name
        try:
            self._processor = processor = sentencepiece.SentencePieceProcessor(model_proto=model)
            self._raw: list[str] = processor.id_to_piece(list(range(processor.get_piece_size())))
            is_bpe = _field(_field(model, _TRAINER_SPEC) or b"", _MODEL_TYPE) == _BPE
        except (RuntimeError, ValueError, OSError, IndexError) as error:
            raise TesseraError(f"{file_name} is not a complete SentencePiece model.") from error
        self.algorithm = "BPE" if is_bpe else "Unigram"
        self.unknown_id = processor.unk_id()
        self.special_tokens = {
            raw: token_id
            for token_id, raw in enumerate(self._raw)
            if processor.is_control(token_id) or token_id == self.unknown_id
        }
        self._markers = re.compile(
            "|".join(map(re.escape, sorted(self.special_tokens, key=len, reverse=True)))
        )
        probe = " a  \ufb03\n\U0001f992 "
        keeps_text = processor.decode(processor.encode(probe)) == probe
        self.loss = f"It reads a typed {_MARKER} as a space."
        if not keeps_text:
            self.loss = "It rewrites white space and some characters, or turns them into an unknown token."
        # BPE cannot join two characters that no entry has side by side. Unigram's sums of scores round
        # differently in a longer text, which changes a rare tie, so it is never cut.
        spellings = (raw.replace(_MARKER, " ") for raw in self._raw)
        self.cuts = WORD_ENDS.avoiding(spellings) if is_bpe and keeps_text else NO_CUTS

    def token_ids(self) -> Sequence[int]:
        return range(len(self._raw))

    def piece(self, token_id: int) -> Piece | None:
        if not 0 <= token_id < len(self._raw):
            return None
        raw = self._raw[token_id]
        if raw in self.special_tokens:
            return Piece(token_id, raw.encode(), raw, special=True)
        is_byte = self._processor.is_byte(token_id)
        data = bytes.fromhex(raw[3:5]) if is_byte else raw.replace(_MARKER, " ").encode()
        return Piece(token_id, data, raw, continuation=not raw.startswith(_MARKER))

    def _encode(self, text: str, allow_special: bool) -> Ids:
        if allow_special:
            return self._tokenize(text, allow_special).ids
        return np.array(self._processor.encode(text), np.uint32)

    def _tokenize(self, text: str, allow_special: bool) -> Tokens:
        ids: list[int] = []
        ranges: list[tuple[int, int]] = []
        position = 0
        for marker in [*(self._markers.finditer(text) if allow_special else ()), None]:
            part = text[position : marker.start() if marker else len(text)]
            encoded = self._processor.encode(part, return_type="offset_mapping")
            ids += encoded["ids"]
            for token_id, (start, end) in zip(encoded["ids"], encoded["offsets"], strict=True):
                # All but the last byte of a character come with an empty range.
                covers_next = start == end and self._processor.is_byte(token_id)
                ranges.append((position + start, position + min(end + covers_next, len(part))))
            if marker:
                ids.append(self.special_tokens[marker[0]])
                ranges.append(marker.span())
                position = marker.end()
        return tokens_from_pairs(ids, ranges)

    @cached_property
    def _scores(self) -> dict[str, float]:
        ordinary = ((n, raw) for n, raw in enumerate(self._raw) if raw not in self.special_tokens)
        return {raw: self._processor.get_score(n) for n, raw in ordinary if not self._processor.is_byte(n)}

    @cached_property
    def _ranks(self) -> dict[bytes, int]:
        """SentencePiece's BPE makes the entry with the highest score first. Equal scores rank alike."""
        places = {score: rank for rank, score in enumerate(sorted(set(self._scores.values()), reverse=True))}
        return {raw.replace(_MARKER, " ").encode(): places[score] for raw, score in self._scores.items()}

    def _explain(self, text: str, lead: str) -> list[Explanation]:
        word = self._processor.normalize(lead + text).removeprefix(self._processor.normalize(lead))
        ids = self.encode(text, continues=bool(lead)).tolist()
        if self.algorithm == "Unigram":
            return [best_splits(ids, word, self._scores)]
        symbols = [char.replace(_MARKER, " ").encode() for char in word]
        return [replay_bpe(ids, symbols, lambda left, right: self._ranks.get(left + right))]

    def _join(self, pieces: list[Piece]) -> str:
        runs = ((special, list(run)) for special, run in groupby(pieces, lambda piece: piece.special))
        return "".join(
            "".join(piece.raw for piece in run)
            if special
            else self._processor.decode([piece.id for piece in run])
            for special, run in runs
        )


def _field(message: bytes | int, number: int) -> bytes | int | None:
    """One field of a protocol buffer. The library does not tell the model's type."""
    if isinstance(message, int):
        return None
    return next((value for key, value in _fields(message) if key == number), None)


def _fields(message: bytes) -> Iterator[tuple[int, bytes | int]]:
    position = 0

    def varint() -> int:
        nonlocal position
        value = shift = 0
        while True:
            byte = message[position]
            position += 1
            value |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                return value

    while position < len(message):
        number, wire_type = divmod(varint(), 8)
        if wire_type == 0:
            yield number, varint()
        else:
            length = varint() if wire_type == 2 else 8 if wire_type == 1 else 4
            yield number, message[position : position + length]
            position += length
