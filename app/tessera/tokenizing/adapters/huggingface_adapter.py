"""A tokenizer.json, through Hugging Face tokenizers."""

import json
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import tokenizers

from tessera.errors import library_errors
from tessera.tokenizing.adapters.base import Adapter
from tessera.tokenizing.adapters.huggingface_pipeline import Pipeline
from tessera.tokenizing.explaining import Explanation, best_splits, longest_matches, replay_bpe
from tessera.tokenizing.offsets import tokens_from_pairs
from tessera.tokenizing.protocol import Ids, Piece, Tokens
from tessera.tokenizing.spelling import from_byte_glyphs

_BYTE_ENTRY = re.compile("<0x([0-9A-F]{2})>")
# Smaller texts are encoded on the calling thread, which is quicker but holds the GIL.
_BATCH_FROM = 20_000
_HIDDEN = "\U0010fffe\U0010ffff"


class HuggingFaceAdapter(Adapter):
    _marks_start = True

    def __init__(self, name: str, source: str, file_name: str) -> None:
        self.name = name
        self._source = source
        with library_errors(f"{file_name} is not a valid tokenizer.json"):
            config = json.loads(source)
            _check_merges(config["model"])
            self._plain = _build(_with_specials_hidden(config) or source, specials_are_text=True)
            self._pipeline = Pipeline(config)
        model = config["model"]
        self.algorithm = type(self._plain.model).__name__.replace("WordLevel", "words")
        added = self._plain.get_added_tokens_decoder()
        self._added = set(added)
        self.special_tokens = {
            token.content.removeprefix(_HIDDEN): token_id
            for token_id, token in added.items()
            if token.special
        }
        self.unknown_id = model.get("unk_id")
        if model.get("unk_token"):
            self.unknown_id = self.special_tokens.get(
                model["unk_token"], self._plain.token_to_id(model["unk_token"])
            )
        self._prefix: str = model.get("continuing_subword_prefix") or ""
        self._byte_fallback = bool(model.get("byte_fallback"))
        self.cuts = self._pipeline.cut_rule(self.algorithm == "BPE", model["vocab"])
        self.loss = self._pipeline.loss(self._pipeline.byte_level or self._byte_fallback)

    @cached_property
    def _with_specials(self) -> Any:
        with library_errors(f"{self.name} cannot read special tokens"):
            return _build(self._source, specials_are_text=False)

    @cached_property
    def _sorted_ids(self) -> list[int]:
        return sorted(set(self._plain.get_vocab().values()))

    def token_ids(self) -> Sequence[int]:
        return self._sorted_ids

    def piece(self, token_id: int) -> Piece | None:
        raw = self._plain.id_to_token(token_id) if 0 <= token_id < 2**32 else None
        if raw is None:
            return None
        raw = raw.removeprefix(_HIDDEN)
        if token_id in self._added or token_id == self.unknown_id:
            return Piece(
                token_id, raw.encode(), raw, raw in self.special_tokens or token_id == self.unknown_id
            )
        if self._byte_fallback and (byte := _BYTE_ENTRY.fullmatch(raw)):
            return Piece(token_id, bytes.fromhex(byte[1]), raw, continuation=True)
        data = self._bytes_of(raw)
        marked = raw.startswith(self._prefix) and raw != self._prefix
        return Piece(token_id, data, raw, continuation=marked if self._prefix else data[:1] != b" ")

    @cached_property
    def _rules(self) -> dict[Any, Any]:
        """BPE's rank for each pair of byte strings, or Unigram's score for each spelling."""
        model = json.loads(self._source)["model"]
        if self.algorithm == "Unigram":
            return {raw: score for raw, score in model["vocab"] if raw not in self.special_tokens}
        pairs = (merge.split(" ") if isinstance(merge, str) else merge for merge in model["merges"])
        return {
            (self._bytes_of(left), self._bytes_of(right)): rank for rank, (left, right) in enumerate(pairs)
        }

    def _bytes_of(self, raw: str) -> bytes:
        body = raw.removeprefix(self._prefix) or raw
        if self._pipeline.byte_level:
            return from_byte_glyphs(body)
        return body.replace(self._pipeline.space_marker or " ", " ").encode()

    def _words(self, text: str) -> list[str]:
        normaliser, splitter = self._plain.normalizer, self._plain.pre_tokenizer
        text = normaliser.normalize_str(text) if normaliser else text
        return [word for word, _ in splitter.pre_tokenize_str(text)] if splitter else [text]

    def _explain(self, text: str, lead: str) -> list[Explanation]:
        with library_errors(f"{self.name} cannot encode this text"):
            words = self._words(lead + text)
            if lead and words:
                words[0] = words[0].removeprefix("".join(self._words(lead)))
            return [self._explain_word(word) for word in words if word and self.algorithm != "words"]

    def _explain_word(self, word: str) -> Explanation:
        ids = [token.id for token in self._plain.model.tokenize(word)]
        if self.algorithm == "WordPiece":
            return longest_matches(
                ids, word, lambda raw: self._plain.token_to_id(raw) is not None, self._prefix
            )
        if self.algorithm == "Unigram":
            return best_splits(ids, word, self._rules)
        symbols = [*word[:-1], word[-1] + (self._plain.model.end_of_word_suffix or "")]
        return replay_bpe(ids, list(map(self._bytes_of, symbols)), lambda *pair: self._rules.get(pair))

    def _run(self, text: str, allow_special: bool) -> Any:
        library = self._with_specials if allow_special else self._plain
        with library_errors(f"{self.name} cannot encode this text"):
            if len(text) < _BATCH_FROM:
                return library.encode(text, add_special_tokens=False)
            return library.encode_batch([text], add_special_tokens=False)[0]

    def _encode(self, text: str, allow_special: bool) -> Ids:
        return np.array(self._run(text, allow_special).ids, np.uint32)

    def _tokenize(self, text: str, allow_special: bool) -> Tokens:
        encoding = self._run(text, allow_special)
        return tokens_from_pairs(encoding.ids, encoding.offsets)

    def _join(self, pieces: list[Piece]) -> str:
        with library_errors(f"{self.name} cannot decode these IDs"):
            text: str = self._plain.decode([piece.id for piece in pieces], skip_special_tokens=False)
        return text.replace(_HIDDEN, "")


def _check_merges(model: dict[str, Any]) -> None:
    """The library cuts the prefix from each merge's second part unseen, and panics if it is not there."""
    prefix = model.get("continuing_subword_prefix")
    if not prefix:
        return
    for merge in model.get("merges") or []:
        _, right = merge.split(" ") if isinstance(merge, str) else merge
        if not right.startswith(prefix):
            raise ValueError(f"the second part of a merge lacks the prefix {prefix}")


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
    """Unigram and WordPiece match their own special entries in plain text, so those are respelled."""
    model, added = config["model"], config.get("added_tokens") or []
    hidden = {token["content"]: _HIDDEN + token["content"] for token in added if token.get("special")}
    if not hidden or "merges" in model:
        return None
    if isinstance(model["vocab"], list):
        changes: dict[str, Any] = {"vocab": [[hidden.get(raw, raw), score] for raw, score in model["vocab"]]}
    else:
        vocabulary = {hidden.get(raw, raw): token_id for raw, token_id in model["vocab"].items()}
        changes = {"vocab": vocabulary, "unk_token": hidden.get(model["unk_token"], model["unk_token"])}
    respelled = [token | {"content": hidden.get(token["content"], token["content"])} for token in added]
    return json.dumps(config | {"model": model | changes, "added_tokens": respelled})
