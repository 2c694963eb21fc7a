"""The tokenizers that come with Tessera. Their libraries are imported only when one is loaded."""

from pathlib import Path
from typing import NamedTuple

import msgspec

from tessera.errors import reading_errors
from tessera.storage.digests import digest
from tessera.storage.paths import damaged_resource, read_compressed
from tessera.tokenizing import special_tokens
from tessera.tokenizing.patterns import PATTERNS
from tessera.tokenizing.protocol import Tokenizer

DEFAULT_TOKENIZER = "o200k_base"


class _Bundled(NamedTuple):
    description: str
    file: str = ""
    pattern: str = ""


class _ManifestEntry(msgspec.Struct):
    sha256: str


class _Manifest(msgspec.Struct):
    files: dict[str, _ManifestEntry]


BUNDLED = {
    "o200k_base": _Bundled("GPT-4o, GPT-4.1, GPT-5 and the o series", "o200k_base.tiktoken", "o200k"),
    "o200k_harmony": _Bundled("gpt-oss: o200k_base with chat markers", "o200k_base.tiktoken", "o200k"),
    "cl100k_base": _Bundled("GPT-4 and GPT-3.5", "cl100k_base.tiktoken", "cl100k"),
    "p50k_base": _Bundled("Codex and text-davinci", "p50k_base.tiktoken", "gpt2"),
    "gpt2": _Bundled("GPT-2 and GPT-3", "r50k_base.tiktoken", "gpt2"),
    "qwen3": _Bundled("Qwen 2 to Qwen 3", "qwen.tiktoken", "qwen"),
    "mistral-tekken": _Bundled("Mistral NeMo and Pixtral", "tekken.json"),
    "mistral-v3": _Bundled("Mixtral 8x22B: SentencePiece BPE", "mistral-v3.model"),
    "bert-base-uncased": _Bundled("BERT: WordPiece", "bert-base-uncased.json"),
    "roberta-base": _Bundled("RoBERTa: GPT-2's pieces under other IDs", "roberta-base.json"),
    "t5-small": _Bundled("T5: Unigram", "t5-small.json"),
    "words": _Bundled("10,000 common English words and an unknown entry", "words.txt"),
    "characters": _Bundled("One token a Unicode code point"),
    "bytes": _Bundled("One token a UTF-8 byte"),
}


def load_bundled(name: str, folder: Path) -> Tokenizer:
    entry = BUNDLED[name]
    data = _read_verified(folder, entry.file) if entry.file else b""
    if entry.pattern or name == "mistral-tekken":
        return _load_ranked(name, entry, data)
    if entry.file.endswith(".json"):
        from tessera.tokenizing.adapters.huggingface_adapter import HuggingFaceAdapter

        return HuggingFaceAdapter(name, data.decode(), entry.file)
    if entry.file.endswith(".model"):
        from tessera.tokenizing.adapters.sentencepiece_adapter import SentencePieceAdapter

        return SentencePieceAdapter(name, data, entry.file)
    from tessera.tokenizing.adapters.baselines import ByteTokenizer, CharacterTokenizer, WordTokenizer

    if name == "words":
        return WordTokenizer(name, data.decode().split("\n"))
    return ByteTokenizer() if name == "bytes" else CharacterTokenizer()


def _load_ranked(name: str, entry: _Bundled, data: bytes) -> Tokenizer:
    from tessera.tokenizing.adapters.tiktoken_adapter import TiktokenAdapter
    from tessera.tokenizing.rank_files import RankedVocabulary, parse_tekken, parse_verified_ranks

    if not entry.pattern:
        return TiktokenAdapter(name, parse_tekken(data, entry.file))
    specials = special_tokens.of_family("harmony" if name == "o200k_harmony" else entry.pattern)
    vocabulary = RankedVocabulary(parse_verified_ranks(data), PATTERNS[entry.pattern], specials)
    return TiktokenAdapter(name, vocabulary, nfc=name == "qwen3")


def _read_verified(folder: Path, file: str) -> bytes:
    manifest = folder / "manifest.json"
    try:
        with reading_errors(manifest):
            expected = msgspec.json.decode(manifest.read_bytes(), type=_Manifest).files[file].sha256
    except (msgspec.DecodeError, KeyError) as error:
        raise damaged_resource(manifest) from error
    path = folder / f"{file}.gz"
    data = read_compressed(path)
    if digest(data) != expected:
        raise damaged_resource(path)
    return data
