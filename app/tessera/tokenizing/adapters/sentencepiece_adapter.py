"""A SentencePiece .model, through sentencepiece."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import groupby

import numpy as np
import sentencepiece

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.tokenizing.adapters.base import Adapter
from tessera.tokenizing.cuts import NO_CUTS, WORD_ENDS, CutRule
from tessera.tokenizing.explaining import (
    Explanation,
    best_splits,
    replay_bpe,
    with_listed_ids,
    with_merged_ids,
)
from tessera.tokenizing.offsets import tokens_from_pairs
from tessera.tokenizing.patterns import any_of
from tessera.tokenizing.protocol import Ids, Piece, TokenizerAlgorithm, Tokens
from tessera.tokenizing.spelling import SPACE_MARKER

# Extra spaces, a ligature, a line break and a rare character: what a model is likeliest to rewrite.
_PROBE = " a  \ufb03\n\U0001f992 "


class SentencePieceAdapter(Adapter):
    _marks_start = True

    def __init__(self, name: str, model: bytes, file_name: str) -> None:
        self.name = name
        try:
            self._processor = sentencepiece.SentencePieceProcessor(model_proto=model)
            every_id = list(range(self._processor.get_piece_size()))
            self._raw: list[str] = self._processor.id_to_piece(every_id)
            self.algorithm = _algorithm_of(self._processor)
        except (RuntimeError, ValueError, OSError, IndexError) as error:
            message = tr("{file} is not a complete SentencePiece model.")
            raise TesseraError(message.format(file=file_name)) from error
        self.unknown_id = self._processor.unk_id()
        self.special_tokens = self._find_special_tokens()
        self._special_pattern = any_of(self.special_tokens)
        self._keeps_text = self._processor.decode(self._processor.encode(_PROBE)) == _PROBE
        self.cuts = self._find_cuts()

    @property
    def loss(self) -> str:
        if self._keeps_text:
            return tr("It reads a typed {marker} as a space.").format(marker=SPACE_MARKER)
        return tr("It rewrites white space and some characters, or turns them into an unknown token.")

    def token_ids(self) -> Sequence[int]:
        return range(len(self._raw))

    def piece(self, token_id: int) -> Piece | None:
        if not 0 <= token_id < len(self._raw):
            return None
        raw = self._raw[token_id]
        if raw in self.special_tokens:
            return Piece(token_id, raw.encode(), raw, special=True)
        if self._processor.is_byte(token_id):
            data = bytes.fromhex(raw.removeprefix("<0x").removesuffix(">"))
        else:
            data = _bytes_of(raw)
        return Piece(token_id, data, raw, continuation=not raw.startswith(SPACE_MARKER))

    def _find_special_tokens(self) -> dict[str, int]:
        return {
            raw: token_id
            for token_id, raw in enumerate(self._raw)
            if self._processor.is_control(token_id) or token_id == self.unknown_id
        }

    def _find_cuts(self) -> CutRule:
        # Unigram's sums of scores round differently in a longer text, which changes a rare tie.
        if self.algorithm is TokenizerAlgorithm.UNIGRAM or not self._keeps_text:
            return NO_CUTS
        # BPE cannot join two characters that no entry has side by side.
        return WORD_ENDS.avoiding(raw.replace(SPACE_MARKER, " ") for raw in self._raw)

    def _encode(self, text: str, allow_special: bool) -> Ids:
        if allow_special:
            return self._tokenize(text, allow_special).ids
        return np.array(self._processor.encode(text), np.uint32)

    def _tokenize(self, text: str, allow_special: bool) -> Tokens:
        """Encode the stretches between special tokens apart, as the library never reads one in a text."""
        ids: list[int] = []
        ranges: list[tuple[int, int]] = []

        def add_ordinary(first: int, stop: int) -> None:
            encoded = self._processor.encode(text[first:stop], return_type="offset_mapping")
            ids.extend(encoded["ids"])
            for token_id, (start, end) in zip(encoded["ids"], encoded["offsets"], strict=True):
                # All but the last byte of a character come with an empty range.
                if start == end and self._processor.is_byte(token_id):
                    end += 1
                ranges.append((first + start, min(first + end, stop)))

        done = 0
        if allow_special:
            for special in self._special_pattern.finditer(text):
                add_ordinary(done, special.start())
                ids.append(self.special_tokens[special[0]])
                ranges.append(special.span())
                done = special.end()
        add_ordinary(done, len(text))
        return tokens_from_pairs(ids, ranges)

    def _join(self, pieces: list[Piece]) -> str:
        parts: list[str] = []
        for special, run in groupby(pieces, key=lambda piece: piece.special):
            if special:
                parts.extend(piece.raw for piece in run)
            else:
                parts.append(self._processor.decode([piece.id for piece in run]))
        return "".join(parts)

    def _explain(self, text: str, lead: str) -> list[Explanation]:
        word = self._processor.normalize(lead + text).removeprefix(self._processor.normalize(lead))
        ids = self.encode(text, continues=bool(lead)).tolist()
        if self.algorithm is TokenizerAlgorithm.UNIGRAM:
            return [with_listed_ids(best_splits(ids, word, self._scores), self._id_of)]
        symbols = [_bytes_of(char) for char in word]
        merged = replay_bpe(ids, symbols, lambda left, right: self._merge_numbers.get(left + right))
        return [with_merged_ids(merged, list(word), self._id_of)]

    def _id_of(self, raw: str) -> int | None:
        return int(self._processor.piece_to_id(raw)) if raw in self._scores else None

    @cached_property
    def _scores(self) -> dict[str, float]:
        return {
            raw: self._processor.get_score(token_id)
            for token_id, raw in enumerate(self._raw)
            if raw not in self.special_tokens and not self._processor.is_byte(token_id)
        }

    @cached_property
    def _merge_numbers(self) -> dict[bytes, int]:
        """The merge that makes each entry. The highest score is made first, and equal scores share one."""
        merged = {raw: score for raw, score in self._scores.items() if len(raw) > 1}
        highest_first = sorted(set(merged.values()), reverse=True)
        number_of_score = {score: number for number, score in enumerate(highest_first, 1)}
        return {_bytes_of(raw): number_of_score[score] for raw, score in merged.items()}


def _bytes_of(raw: str) -> bytes:
    return raw.replace(SPACE_MARKER, " ").encode()


def _algorithm_of(processor: sentencepiece.SentencePieceProcessor) -> TokenizerAlgorithm:
    """Tell BPE by what the model can do, as the library does not give its type.

    Only BPE can sample a split but cannot list the best ones. Unigram can do both. The rare character
    and word models can do neither, and are treated as Unigram, for which no cut is taken to be safe.
    """
    can_sample = _works(lambda: processor.encode("", enable_sampling=True, alpha=0.1, nbest_size=-1))
    can_list_best = _works(lambda: processor.nbest_encode("", nbest_size=1))
    if can_sample and not can_list_best:
        return TokenizerAlgorithm.BPE
    return TokenizerAlgorithm.UNIGRAM


def _works(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except RuntimeError:
        return False
    return True
