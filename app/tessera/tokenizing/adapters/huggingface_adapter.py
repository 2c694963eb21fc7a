"""A tokenizer.json, through Hugging Face tokenizers."""

import json
import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any

import numpy as np
import tokenizers

from tessera.errors import TesseraError, library_errors
from tessera.language import tr
from tessera.tokenizing.adapters.base import Adapter
from tessera.tokenizing.adapters.huggingface_pipeline import Pipeline
from tessera.tokenizing.explaining import (
    Explanation,
    best_splits,
    longest_matches,
    replay_bpe,
    with_listed_ids,
    with_merged_ids,
)
from tessera.tokenizing.offsets import tokens_from_pairs
from tessera.tokenizing.protocol import ID_LIMIT, Ids, Piece, TokenizerAlgorithm, Tokens
from tessera.tokenizing.spelling import from_byte_glyphs

_BYTE_ENTRY = re.compile("<0x([0-9A-F]{2})>")
# Smaller texts are encoded on the calling thread, which is quicker but holds the GIL.
_BATCH_FROM = 20_000
# Put before a special token's spelling, so that no text matches it.
_HIDDEN = "\U0010fffe\U0010ffff"
# By the name of the library's class.
_ALGORITHMS = {
    "BPE": TokenizerAlgorithm.BPE,
    "WordPiece": TokenizerAlgorithm.WORDPIECE,
    "Unigram": TokenizerAlgorithm.UNIGRAM,
    "WordLevel": TokenizerAlgorithm.WORDS,
}


class HuggingFaceAdapter(Adapter):
    _marks_start = True

    def __init__(self, name: str, source: str, file_name: str) -> None:
        self.name = name
        self._source = source
        config = _read_config(source, file_name)
        with _file_errors(file_name):
            self._plain = _build(_with_specials_hidden(config) or source, specials_are_text=True)
            self._pipeline = Pipeline(config)
        model = config["model"]
        self._prefix: str = model.get("continuing_subword_prefix") or ""
        self._byte_fallback = bool(model.get("byte_fallback"))
        self._added = self._plain.get_added_tokens_decoder()
        self.algorithm = _ALGORITHMS[type(self._plain.model).__name__]
        self.special_tokens = self._find_special_tokens()
        self.unknown_id = self._find_unknown_id(model)
        self.added_words = [token.content for token in self._added.values() if not token.special]
        self.cuts = self._pipeline.cut_rule(self.algorithm, model["vocab"])

    @property
    def loss(self) -> str:
        return self._pipeline.loss(has_byte_fallback=self._byte_fallback)

    def token_ids(self) -> Sequence[int]:
        return self._sorted_ids

    def piece(self, token_id: int) -> Piece | None:
        raw = self._plain.id_to_token(token_id) if 0 <= token_id < ID_LIMIT else None
        if raw is None:
            return None
        raw = raw.removeprefix(_HIDDEN)
        if token_id == self.unknown_id:
            return Piece(token_id, raw.encode(), raw, special=True)
        if token_id in self._added:
            return Piece(token_id, raw.encode(), raw, special=raw in self.special_tokens)
        if self._byte_fallback and (byte := _BYTE_ENTRY.fullmatch(raw)):
            return Piece(token_id, bytes.fromhex(byte[1]), raw, continuation=True)
        data = self._bytes_of(raw)
        if self._prefix:
            continuation = raw.startswith(self._prefix) and raw != self._prefix
        else:
            continuation = data[:1] != b" "
        return Piece(token_id, data, raw, continuation=continuation)

    def _find_special_tokens(self) -> dict[str, int]:
        return {
            token.content.removeprefix(_HIDDEN): token_id
            for token_id, token in self._added.items()
            if token.special
        }

    def _find_unknown_id(self, model: dict[str, Any]) -> int | None:
        """The unknown token's ID, which Unigram gives as a number and the others by its spelling."""
        spelling = model.get("unk_token")
        if spelling:
            return self.special_tokens.get(spelling, self._plain.token_to_id(spelling))
        return model.get("unk_id")

    @cached_property
    def _sorted_ids(self) -> list[int]:
        return sorted(set(self._plain.get_vocab().values()))

    def _bytes_of(self, raw: str) -> bytes:
        body = raw.removeprefix(self._prefix) or raw
        if self._pipeline.byte_level:
            return from_byte_glyphs(body)
        return self._pipeline.with_spaces(body).encode()

    def _encode(self, text: str, allow_special: bool) -> Ids:
        return np.array(self._run(text, allow_special).ids, np.uint32)

    def _tokenize(self, text: str, allow_special: bool) -> Tokens:
        encoding = self._run(text, allow_special)
        return tokens_from_pairs(encoding.ids, encoding.offsets)

    def _run(self, text: str, allow_special: bool) -> Any:
        library = self._with_specials if allow_special else self._plain
        with self._encoding_errors():
            if len(text) < _BATCH_FROM:
                return library.encode(text, add_special_tokens=False)
            return library.encode_batch([text], add_special_tokens=False)[0]

    @cached_property
    def _with_specials(self) -> Any:
        with library_errors(tr("{name} cannot read special tokens: {cause}."), self.name):
            return _build(self._source, specials_are_text=False)

    def _join(self, pieces: list[Piece]) -> str:
        with library_errors(tr("{name} cannot decode these IDs: {cause}."), self.name):
            text: str = self._plain.decode([piece.id for piece in pieces], skip_special_tokens=False)
        return text.replace(_HIDDEN, "")

    def _explain(self, text: str, lead: str) -> list[Explanation]:
        if not self.algorithm.has_steps:
            return []
        with self._encoding_errors():
            words = self._words(lead + text)
            if lead and words:
                words[0] = words[0].removeprefix("".join(self._words(lead)))
            return [self._explain_word(word) for word in words if word]

    def _words(self, text: str) -> list[str]:
        """The text as the model receives it: normalised and split."""
        normaliser = self._plain.normalizer
        splitter = self._plain.pre_tokenizer
        if normaliser:
            text = normaliser.normalize_str(text)
        if not splitter:
            return [text]
        return [word for word, _ in splitter.pre_tokenize_str(text)]

    def _explain_word(self, word: str) -> Explanation:
        ids = [token.id for token in self._plain.model.tokenize(word)]
        id_of = self._plain.token_to_id
        if self.algorithm is TokenizerAlgorithm.WORDPIECE:
            return with_listed_ids(longest_matches(ids, word, self._is_listed, self._prefix), id_of)
        if self.algorithm is TokenizerAlgorithm.UNIGRAM:
            return with_listed_ids(best_splits(ids, word, self._scores), id_of)
        spellings = list(word)
        spellings[-1] += self._plain.model.end_of_word_suffix or ""
        symbols = [self._bytes_of(spelling) for spelling in spellings]
        merged = replay_bpe(ids, symbols, lambda left, right: self._merge_numbers.get((left, right)))
        return with_merged_ids(merged, spellings, id_of)

    def _is_listed(self, raw: str) -> bool:
        return self._plain.token_to_id(raw) is not None

    @cached_property
    def _scores(self) -> dict[str, float]:
        """Unigram's score for each spelling."""
        entries = json.loads(self._source)["model"]["vocab"]
        return {raw: score for raw, score in entries if raw not in self.special_tokens}

    @cached_property
    def _merge_numbers(self) -> dict[tuple[bytes, bytes], int]:
        """The number of BPE's merge for each pair of byte strings."""
        pairs = map(_parts_of, json.loads(self._source)["model"]["merges"])
        return {
            (self._bytes_of(left), self._bytes_of(right)): number
            for number, (left, right) in enumerate(pairs, 1)
        }


def _file_errors(file_name: str) -> AbstractContextManager[None]:
    return library_errors(tr("{name} is not a valid tokenizer.json: {cause}."), file_name)


def _read_config(source: str, file_name: str) -> dict[str, Any]:
    """Parse the file and check its merges.

    The library cuts the prefix from each merge's second part unseen, and panics if it is not there.
    """
    with _file_errors(file_name):
        config: dict[str, Any] = json.loads(source)
        prefix = config["model"].get("continuing_subword_prefix")
        pairs = map(_parts_of, config["model"].get("merges") or [])
        if not prefix or all(right.startswith(prefix) for _, right in pairs):
            return config
    message = tr(
        "{file} is not a valid tokenizer.json: the second part of a merge lacks the prefix {prefix}."
    )
    raise TesseraError(message.format(file=file_name, prefix=prefix))


def _parts_of(merge: str | list[str]) -> list[str]:
    """The two parts of a merge, which older files write as one string."""
    return merge.split(" ") if isinstance(merge, str) else merge


def _build(source: str, *, specials_are_text: bool) -> Any:
    built = tokenizers.Tokenizer.from_str(source)
    built.no_truncation()
    built.no_padding()
    # It only adds start and end tokens, and trims spaces from offsets. Neither is wanted.
    built.post_processor = None
    built.encode_special_tokens = specials_are_text
    if getattr(built.model, "dropout", None):
        built.model.dropout = None
    return built


def _with_specials_hidden(config: dict[str, Any]) -> str | None:
    """The file with its special tokens respelled, or None if it does not need that.

    Unigram and WordPiece would match their own special entries in plain text.
    """
    model = config["model"]
    added = config.get("added_tokens") or []
    specials = {token["content"] for token in added if token.get("special")}
    if not specials or "merges" in model:
        return None

    def respelled(raw: str) -> str:
        return _HIDDEN + raw if raw in specials else raw

    changes: dict[str, Any] = {}
    if isinstance(model["vocab"], list):
        changes["vocab"] = [[respelled(raw), score] for raw, score in model["vocab"]]
    else:
        changes["vocab"] = {respelled(raw): token_id for raw, token_id in model["vocab"].items()}
        changes["unk_token"] = respelled(model["unk_token"])
    added = [token | {"content": respelled(token["content"])} for token in added]
    return json.dumps(config | {"model": model | changes, "added_tokens": added})
