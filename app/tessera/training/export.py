"""A trained tokenizer in the formats that Tessera and other programs load."""

import base64
import json
from enum import StrEnum
from typing import Any

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.tokenizing.explaining import replay_bpe
from tessera.tokenizing.patterns import FOR_TOKENIZERS, PATTERNS
from tessera.tokenizing.protocol import Tokenizer
from tessera.tokenizing.spelling import from_byte_glyphs
from tessera.tokenizing.tokenizer_files import TokenizerFile, load_tokenizer_file
from tessera.training.history import CONTINUATION, UNKNOWN, History
from tessera.training.options import Algorithm, Split, Units

# One object of tokenizer.json, such as a model or a decoder.
_Component = dict[str, Any]
_LONGEST_WORDPIECE_WORD = 1000
_SPECIAL_FLAGS = {
    "single_word": False,
    "lstrip": False,
    "rstrip": False,
    "normalized": False,
    "special": True,
}
_TIKTOKEN_PATTERNS = {
    Split.GPT2: PATTERNS[Split.GPT2],
    Split.CL100K: PATTERNS[Split.CL100K],
    Split.O200K: PATTERNS[Split.O200K],
    Split.WHITESPACE: r"\S+",
    Split.NONE: r"[\s\S]+",
}


class TrainedFormat(StrEnum):
    """The formats, by their files' suffixes."""

    JSON = ".json"
    TIKTOKEN = ".tiktoken"

    @property
    def file_name(self) -> str:
        return f"tokenizer{self.value}"


def exported(history: History, file_format: TrainedFormat) -> bytes:
    if file_format is TrainedFormat.TIKTOKEN:
        return tiktoken_file(history)
    return tokenizer_json(history)


def as_tokenizer_file(history: History) -> TokenizerFile:
    return TokenizerFile(TrainedFormat.JSON.file_name, tokenizer_json(history))


def as_tokenizer(name: str, history: History) -> Tokenizer:
    """The tokenizer that a run made, loaded as any other tokenizer.json is."""
    return load_tokenizer_file(name, as_tokenizer_file(history))


def tokenizer_json(history: History) -> bytes:
    """The file that Hugging Face's library loads.

    IDs run: the unknown entry if any, the alphabet, what was learned in order, the special tokens.
    """
    learned = history.learned_tokens
    entries = history.alphabet + learned
    specials = list(history.options.special_tokens)
    unknown = None
    if history.options.has_unknown:
        unknown = _unknown_token(learned)
        entries.insert(0, unknown)
        specials.insert(0, unknown)
    specials = list(dict.fromkeys(specials))
    entries += [token for token in specials if token not in entries]
    ids: dict[str, int] = {}
    for token_id, entry in enumerate(entries):
        ids.setdefault(entry, token_id)
    content = {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [{"id": ids[token], "content": token, **_SPECIAL_FLAGS} for token in specials],
        "normalizer": None,
        "pre_tokenizer": _sequence("pretokenizers", _splitters(history)),
        "post_processor": None,
        "decoder": _sequence("decoders", _decoders(history)),
        "model": _model(history, ids, unknown),
    }
    return json.dumps(content, ensure_ascii=False).encode()


def _unknown_token(learned: list[str]) -> str:
    """A name for the unknown entry that no learned token has."""
    unknown = UNKNOWN
    while unknown in learned:
        unknown = f"[{unknown}]"
    return unknown


def _model(history: History, ids: dict[str, int], unknown: str | None) -> _Component:
    algorithm = history.options.algorithm
    if algorithm is Algorithm.BPE:
        merges = [[step.left, step.right] for step in history.steps]
        return {"type": "BPE", "unk_token": unknown, "vocab": ids, "merges": merges}
    if algorithm is Algorithm.WORDPIECE:
        return {
            "type": "WordPiece",
            "unk_token": unknown,
            "continuing_subword_prefix": CONTINUATION,
            "max_input_chars_per_word": _LONGEST_WORDPIECE_WORD,
            "vocab": ids,
        }
    return {
        "type": "Unigram",
        "unk_id": ids[unknown] if unknown else None,
        "vocab": [[entry, history.scores.get(entry, 0.0)] for entry in ids],
        "byte_fallback": False,
    }


def _sequence(key: str, components: list[_Component]) -> _Component | None:
    if not components:
        return None
    if len(components) == 1:
        return components[0]
    return {"type": "Sequence", key: components}


def _byte_level(*, marks: bool = False, splits: bool = False) -> _Component:
    return {"type": "ByteLevel", "add_prefix_space": marks, "trim_offsets": False, "use_regex": splits}


def _metaspace(marker: str) -> _Component:
    return {"type": "Metaspace", "replacement": marker, "prepend_scheme": "always", "split": False}


def _split_by(pattern: str) -> _Component:
    return {"type": "Split", "pattern": {"Regex": pattern}, "behavior": "Isolated", "invert": False}


def _replace(pattern: dict[str, str], content: str) -> _Component:
    return {"type": "Replace", "pattern": pattern, "content": content}


def _splitters(history: History) -> list[_Component]:
    split = history.options.split
    by_bytes = history.options.units is Units.BYTES
    if split is Split.GPT2 and by_bytes:
        return [_byte_level(splits=True)]
    splitters: list[_Component] = []
    if split.is_pattern:
        splitters.append(_split_by(FOR_TOKENIZERS[split]))
    elif split is Split.BERT:
        splitters.append({"type": "BertPreTokenizer"})
    elif split is not Split.NONE:
        splitters.append({"type": "WhitespaceSplit"})
    if by_bytes:
        splitters.append(_byte_level(marks=split is Split.MARKER))
    elif split is Split.MARKER:
        splitters.append(_metaspace(history.marker))
    return splitters


def _decoders(history: History) -> list[_Component]:
    options = history.options
    decoders: list[_Component] = []
    if options.algorithm is Algorithm.WORDPIECE:
        decoders += _continuation_decoders(history)
    if options.units is Units.BYTES:
        decoders.append(_byte_level())
    else:
        if history.marker != " ":
            decoders.append(_replace({"String": history.marker}, " "))
        decoders.append({"type": "Fuse"})
    if options.split is Split.MARKER:
        decoders.append({"type": "Strip", "content": " ", "start": 1, "stop": 0})
    return decoders


def _continuation_decoders(history: History) -> list[_Component]:
    """What removes WordPiece's ##, and puts back the spaces if the split threw them away."""
    if history.options.split.drops_spaces:
        return [
            {"type": "WordPiece", "prefix": CONTINUATION, "cleanup": False},
            _replace({"String": " "}, history.marker),
        ]
    return [_replace({"Regex": rf"\A{CONTINUATION}(?=[\s\S])"}, "")]


def tiktoken_pattern(history: History) -> str:
    """The pattern to load the rank file with, which the file itself cannot hold."""
    options = history.options
    if options.split is Split.BERT:
        raise TesseraError(tr("A .tiktoken file cannot be used with BERT’s split. Use tokenizer.json."))
    is_byte_level_bpe = options.algorithm is Algorithm.BPE and options.units is Units.BYTES
    if not is_byte_level_bpe or options.split not in _TIKTOKEN_PATTERNS:
        message = tr(
            "A .tiktoken file can hold only byte-level BPE without word-start markers. Use tokenizer.json."
        )
        raise TesseraError(message)
    return _TIKTOKEN_PATTERNS[options.split]


def tiktoken_file(history: History) -> bytes:
    """The rank file that tiktoken loads. A tokenizer that it would not reproduce is refused."""
    tiktoken_pattern(history)  # refuses the kinds that the format cannot hold at all
    learned = history.learned_tokens
    ranks = {from_byte_glyphs(token): rank for rank, token in enumerate(history.alphabet + learned)}
    sample_words = [word for word, _ in history.words.values()]
    for word in learned + sample_words:
        ours = [from_byte_glyphs(token) for token in history.tokens_of(word, len(history.steps))]
        if ours != _cut_by_tiktoken(from_byte_glyphs(word), ranks):
            message = tr(
                "A .tiktoken file cannot hold this tokenizer: tiktoken would cut “{word}” "
                "differently. Use tokenizer.json."
            )
            raise TesseraError(message.format(word=history.shown(word)))
    return b"".join(b"%s %d\n" % (base64.b64encode(token), rank) for token, rank in ranks.items())


def _cut_by_tiktoken(word: bytes, ranks: dict[bytes, int]) -> list[bytes]:
    """Cut as tiktoken does, which joins any neighbours that spell an entry, whichever rule made it."""
    if word in ranks:
        return [word]
    single_bytes = [bytes([byte]) for byte in word]
    replayed = replay_bpe([], single_bytes, lambda left, right: ranks.get(left + right))
    return replayed.after(len(replayed.merges))
