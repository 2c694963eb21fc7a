"""Recognise and load a tokenizer file that the user has."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from tessera.errors import TesseraError, first_line, reading_errors
from tessera.storage.digests import digest
from tessera.tokenizing import special_tokens
from tessera.tokenizing.patterns import PATTERNS
from tessera.tokenizing.protocol import Tokenizer
from tessera.tokenizing.rank_files import LARGEST_ID, RankedVocabulary, parse_ranks, parse_tekken

_LIMIT = 100_000_000
_FOLDER_FILES = [
    "tokenizer.json",
    "tekken.json",
    "*.model",
    "*.model.v*",
    "*.tiktoken",
    "vocab.txt",
    "original/*.model",
]
_RANK_LINE = re.compile(rb"[A-Za-z0-9+/]+=* +\d+\r?(\n|$)")
# The start of a published rank file's SHA-256: its pattern and its family of special tokens.
_KNOWN_RANK_FILES = {
    "82e9d31979e92ab9": ("llama3", "llama3"),
    "d0bdbaf59b0762c8": ("o200k", "llama4"),
    "306cd27f03c1a714": ("gpt2", "gpt2"),
    "94b5ca7dff4d0076": ("gpt2", "gpt2"),
    "223921b76ee99bde": ("cl100k", "cl100k"),
    "446a9538cb6c348e": ("o200k", "o200k"),
    "b2b1b8dfb5cc5f02": ("qwen", "qwen"),
}


class PatternNeededError(TesseraError):
    """A rank file does not say how text is split first."""


class TokenizerFile(NamedTuple):
    file_name: str
    data: bytes
    # For a rank file: a name from PATTERNS, or a regular expression.
    pattern: str = ""


def read_tokenizer_file(path: Path, pattern: str = "") -> TokenizerFile:
    """A model folder stands for the best tokenizer file in it."""
    with reading_errors(path):
        if path.is_dir():
            found = next((file for wanted in _FOLDER_FILES for file in sorted(path.glob(wanted))), None)
            if found is None:
                raise TesseraError(
                    f"{path} holds no tokenizer.json, tekken.json, .model, .tiktoken or vocab.txt."
                )
            path = found
        with path.open("rb") as stream:
            data = b"" if path.stat().st_size > _LIMIT else stream.read(_LIMIT + 1)
        if max(len(data), path.stat().st_size) > _LIMIT:
            raise TesseraError(f"{path} is over the limit of 100 MB for a tokenizer file.")
    return TokenizerFile(path.name, data, pattern)


def load_tokenizer_file(name: str, file: TokenizerFile) -> Tokenizer:
    """The content decides the format: Llama's tokenizer.model is a rank file, whatever its name."""
    data, file_name = file.data.removeprefix(b"\xef\xbb\xbf"), file.file_name
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = data.decode("utf-16", "replace").encode()
    if not data.strip():
        raise TesseraError(f"{file_name} is empty.")
    if data.startswith(b"version https://git-lfs"):
        raise TesseraError(f"{file_name} is a Git LFS pointer, not the file itself. Download the real file.")
    if re.match(rb'\s*\{\s*["}]', data) or file_name.endswith(".json"):
        return _load_json(name, data, file_name)
    if _RANK_LINE.match(data.lstrip()[:4096]) or file_name.endswith(".tiktoken"):
        return _load_ranks(name, data, file)
    if file_name.endswith(".txt"):
        return _load_word_list(name, data, file_name)
    if data[:1] != b"\n" and ".model" not in file_name:
        raise TesseraError(
            f"{file_name} is not a tokenizer.json, tekken.json, .model, .tiktoken or vocab.txt file."
        )
    from tessera.tokenizing.adapters.sentencepiece_adapter import SentencePieceAdapter

    return SentencePieceAdapter(name, data, file_name)


def _decoded(data: bytes, file_name: str) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise TesseraError(
            f"{file_name} is not UTF-8 text: it breaks at byte {error.start + 1:,}."
        ) from error


def _load_json(name: str, data: bytes, file_name: str) -> Tokenizer:
    source = _decoded(data, file_name)
    try:
        content = json.loads(source)
    except (ValueError, RecursionError) as error:
        raise TesseraError(f"{file_name} is not valid JSON, or is cut short: {first_line(error)}.") from error
    if isinstance(content, dict) and "config" in content and "vocab" in content:
        from tessera.tokenizing.adapters.tiktoken_adapter import TiktokenAdapter

        return TiktokenAdapter(name, parse_tekken(data, file_name))
    if not isinstance(content, dict) or not isinstance(content.get("model"), dict):
        raise TesseraError(
            f"{file_name} is JSON, but not a tokenizer: it has no model. Look for tokenizer.json."
        )
    from tessera.tokenizing.adapters.huggingface_adapter import HuggingFaceAdapter

    return _with_usable_ids(HuggingFaceAdapter(name, source, file_name), file_name)


def _with_usable_ids(tokenizer: Tokenizer, file_name: str) -> Tokenizer:
    if not 0 <= max(tokenizer.token_ids(), default=-1) <= LARGEST_ID:
        raise TesseraError(f"{file_name} has no tokens, or has an ID above {LARGEST_ID:,}.")
    return tokenizer


def _load_ranks(name: str, data: bytes, file: TokenizerFile) -> Tokenizer:
    from tessera.tokenizing.adapters.tiktoken_adapter import TiktokenAdapter

    ranks = parse_ranks(data, file.file_name)
    fingerprint = digest(data.replace(b"\r\n", b"\n"))[:16]
    pattern, family = _KNOWN_RANK_FILES.get(fingerprint, (file.pattern, ""))
    if not pattern:
        raise PatternNeededError(
            f"{file.file_name} lists tokens but not how text is split first. "
            f"Give --pattern: one of {', '.join(PATTERNS)}, or a regular expression."
        )
    vocabulary = RankedVocabulary(ranks, PATTERNS.get(pattern, pattern), special_tokens.of_family(family))
    return TiktokenAdapter(name, vocabulary, nfc=family == "qwen")


def _load_word_list(name: str, data: bytes, file_name: str) -> Tokenizer:
    from tokenizers.implementations import BertWordPieceTokenizer

    from tessera.tokenizing.adapters.huggingface_adapter import HuggingFaceAdapter

    entries = [line.rstrip() for line in _decoded(data, file_name).rstrip("\r\n").split("\n")]
    if missing := [entry for entry in ("[UNK]", "[CLS]", "[SEP]") if entry not in entries]:
        raise TesseraError(f"{file_name} is not a BERT vocabulary: no line holds {missing[0]}.")
    # The file does not say whether its model lower-cases, but such a model has no capitals to list.
    uncased = not any(re.match("[A-Z]", entry) for entry in entries)
    vocabulary = {entry: token_id for token_id, entry in enumerate(entries)}
    return HuggingFaceAdapter(name, BertWordPieceTokenizer(vocabulary, lowercase=uncased).to_str(), file_name)
