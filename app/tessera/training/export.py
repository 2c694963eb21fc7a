"""A trained tokenizer in the formats that other programs load."""

import base64
import json
from typing import Any

from tessera.errors import TesseraError
from tessera.tokenizing.explaining import replay_bpe
from tessera.tokenizing.patterns import FOR_TOKENIZERS, PATTERNS
from tessera.tokenizing.spelling import from_byte_glyphs
from tessera.training.history import CONTINUATION, History

_Step = dict[str, Any]
_TIKTOKEN_PATTERNS = {
    "gpt2": PATTERNS["gpt2"],
    "cl100k": PATTERNS["cl100k"],
    "whitespace": r"\S+",
    "none": r"[\s\S]+",
}


def tokenizer_json(history: History) -> bytes:
    """IDs run: the unknown entry if any, the alphabet, what was learned in order, the special tokens."""
    options = history.options
    learned = [step.token for step in history.steps]
    if options.algorithm == "unigram":
        learned = sorted(
            list(history.scores)[len(history.alphabet) :], key=lambda piece: -history.scores[piece]
        )
    unknown = "[UNK]"
    while unknown in learned:
        unknown = f"[{unknown}]"
    entries = [unknown] * options.has_unknown + history.alphabet + learned
    specials = list(dict.fromkeys([unknown] * options.has_unknown + list(options.special_tokens)))
    entries += [token for token in specials if token not in entries]
    ids = {entry: token_id for token_id, entry in reversed(list(enumerate(entries)))}
    flags = {"single_word": False, "lstrip": False, "rstrip": False, "normalized": False, "special": True}
    content = {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [{"id": ids[token], "content": token, **flags} for token in specials],
        "normalizer": None,
        "pre_tokenizer": _sequence("pretokenizers", _splitters(history)),
        "post_processor": None,
        "decoder": _sequence("decoders", _decoders(history)),
        "model": _model(
            history, {entry: ids[entry] for entry in entries}, unknown if options.has_unknown else None
        ),
    }
    return json.dumps(content, ensure_ascii=False).encode()


def _model(history: History, vocabulary: dict[str, int], unknown: str | None) -> _Step:
    if history.options.algorithm == "bpe":
        merges = [[step.left, step.right] for step in history.steps]
        return {"type": "BPE", "unk_token": unknown, "vocab": vocabulary, "merges": merges}
    if history.options.algorithm == "wordpiece":
        settings = {"continuing_subword_prefix": CONTINUATION, "max_input_chars_per_word": 1000}
        return {"type": "WordPiece", "unk_token": unknown, **settings, "vocab": vocabulary}
    scored = [[entry, history.scores.get(entry, 0.0)] for entry in vocabulary]
    return {"type": "Unigram", "unk_id": 0 if unknown else None, "vocab": scored, "byte_fallback": False}


def _sequence(key: str, steps: list[_Step]) -> _Step | None:
    return {"type": "Sequence", key: steps} if len(steps) > 1 else next(iter(steps), None)


def _byte_level(*, marks: bool = False, splits: bool = False) -> _Step:
    return {"type": "ByteLevel", "add_prefix_space": marks, "trim_offsets": False, "use_regex": splits}


def _metaspace(history: History) -> _Step:
    return {"type": "Metaspace", "replacement": history.marker, "prepend_scheme": "always", "split": False}


def _splitters(history: History) -> list[_Step]:
    split, by_bytes = history.options.split, history.options.units == "bytes"
    if split == "gpt2" and by_bytes:
        return [_byte_level(splits=True)]
    steps: list[_Step] = []
    if split in FOR_TOKENIZERS:
        steps.append(
            {
                "type": "Split",
                "pattern": {"Regex": FOR_TOKENIZERS[split]},
                "behavior": "Isolated",
                "invert": False,
            }
        )
    elif split != "none":
        steps.append({"type": "WhitespaceSplit"})
    if by_bytes:
        steps.append(_byte_level(marks=split == "marker"))
    elif split == "marker":
        steps.append(_metaspace(history))
    return steps


def _decoders(history: History) -> list[_Step]:
    options = history.options
    steps: list[_Step] = []
    if options.algorithm == "wordpiece" and options.split == "whitespace":
        steps.append({"type": "WordPiece", "prefix": CONTINUATION, "cleanup": False})
        steps.append({"type": "Replace", "pattern": {"String": " "}, "content": history.marker})
    elif options.algorithm == "wordpiece":
        steps.append({"type": "Replace", "pattern": {"Regex": rf"\A{CONTINUATION}(?=[\s\S])"}, "content": ""})
    if options.units == "bytes":
        steps.append(_byte_level())
    else:
        steps += [{"type": "Replace", "pattern": {"String": history.marker}, "content": " "}] * (
            history.marker != " "
        )
        steps.append({"type": "Fuse"})
    return steps + [{"type": "Strip", "content": " ", "start": 1, "stop": 0}] * (options.split == "marker")


def tiktoken_pattern(history: History) -> str:
    """The pattern to load the rank file with, which the file itself cannot hold."""
    options = history.options
    if (options.algorithm, options.units) != ("bpe", "bytes") or options.split not in _TIKTOKEN_PATTERNS:
        raise TesseraError(
            "A .tiktoken file can hold only byte-level BPE without word-start markers. Use tokenizer.json."
        )
    return _TIKTOKEN_PATTERNS[options.split]


def tiktoken_file(history: History) -> bytes:
    """tiktoken joins any neighbours that spell an entry, whichever rule made it. Check that this agrees."""
    tiktoken_pattern(history)
    ranks = {
        from_byte_glyphs(token): rank
        for rank, token in enumerate(history.alphabet + [step.token for step in history.steps])
    }
    for word in [step.token for step in history.steps] + [word for word, _ in history.words.values()]:
        data = from_byte_glyphs(word)
        theirs = replay_bpe([], [bytes([byte]) for byte in data], lambda left, right: ranks.get(left + right))
        ours = [from_byte_glyphs(token) for token in history.replay(word, len(history.steps))[-1][1]]
        if ours != ([data] if data in ranks else theirs.after(len(theirs.merges))):
            raise TesseraError(
                f"A .tiktoken file cannot hold this tokenizer: tiktoken would cut “{history.shown(word)}” "
                "differently. Use tokenizer.json."
            )
    return b"".join(b"%s %d\n" % (base64.b64encode(token), rank) for token, rank in ranks.items())
