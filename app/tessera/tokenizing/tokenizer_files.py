"""Recognise and load a tokenizer file that the user has."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tessera.errors import TesseraError, first_line, reading_errors
from tessera.language import tr
from tessera.storage.digests import digest
from tessera.storage.encodings import UNICODE, detect_encoding
from tessera.storage.paths import in_any_case
from tessera.tokenizing.cut_trial import cuts_that_hold
from tessera.tokenizing.merge_lists import MERGES_HEADER, MergeList, is_vocabulary
from tessera.tokenizing.partner_files import file_beside, is_named_as_merges, merges_beside, vocabulary_beside
from tessera.tokenizing.patterns import PATTERNS
from tessera.tokenizing.protocol import Tokenizer
from tessera.tokenizing.rank_files import LARGEST_ID, parse_ranks, parse_tekken
from tessera.tokenizing.special_tokens import Family

if TYPE_CHECKING:
    from tessera.tokenizing.adapters.base import Adapter

_LIMIT_IN_MB = 100
_LIMIT = _LIMIT_IN_MB * 1_000_000
# The best comes first.
_FOLDER_FILES = [
    "tokenizer.json",
    "tekken.json",
    "*.model",
    "*.model.v*",
    "*.tiktoken",
    "vocab.txt",
    "original/*.model",
    "*vocab.json",
    "encoder.json",
    # These are of no use alone, but their messages say what to get.
    "*merges.txt",
    "*.gguf",
]
_RANK_LINE = re.compile(rb"[A-Za-z0-9+/]+=* +\d+\r?(\n|$)")
_LONGEST_RANK_LINE = 4096
_JSON_OBJECT = re.compile(rb'\s*\{\s*["}]')
_GIT_LFS_POINTER = b"version https://git-lfs"
_GGUF_START = b"GGUF"
# The tag of a SentencePiece model's first field.
_SENTENCEPIECE_START = b"\n"
_BERT_MARKERS = ("[UNK]", "[CLS]", "[SEP]")
_FINGERPRINT_LENGTH = 16


class _Published(NamedTuple):
    """What a well-known rank file does not say about itself."""

    pattern: str
    family: Family


# By the start of the file's SHA-256.
_PUBLISHED_RANK_FILES = {
    "82e9d31979e92ab9": _Published("llama3", Family.LLAMA3),
    "d0bdbaf59b0762c8": _Published("o200k", Family.LLAMA4),
    "306cd27f03c1a714": _Published("gpt2", Family.GPT2),
    "94b5ca7dff4d0076": _Published("gpt2", Family.GPT2),
    "223921b76ee99bde": _Published("cl100k", Family.CL100K),
    "446a9538cb6c348e": _Published("o200k", Family.O200K),
    "b2b1b8dfb5cc5f02": _Published("qwen", Family.QWEN),
}


class PatternNeededError(TesseraError):
    """A rank file or a list of merges does not say how text is split first."""


class TokenizerFile(NamedTuple):
    file_name: str
    data: bytes
    # For a rank file: a name from PATTERNS, or a regular expression.
    pattern: str = ""


def read_tokenizer_file(path: Path, pattern: str = "") -> TokenizerFile:
    """Read a file, or the best tokenizer file in a model's folder.

    A vocab.json and its merges.txt become one tokenizer.json, so that a stored copy needs nothing else.
    """
    with reading_errors(path):
        if path.is_dir():
            path = _best_file_in(path)
    data = _read_within_limit(path)
    content = _as_utf8(data)
    if is_vocabulary(content):
        return _read_pair(path, merges_beside(path), pattern)
    if is_named_as_merges(path) or content.lstrip().startswith(MERGES_HEADER.encode()):
        return _read_pair(vocabulary_beside(path), path, pattern)
    return TokenizerFile(path.name, data, pattern)


def load_tokenizer_file(name: str, file: TokenizerFile) -> Tokenizer:
    """Load a file, keeping only those of its cuts that pass a trial."""
    adapter = _load_by_content(name, file)
    adapter.cuts = cuts_that_hold(adapter, adapter.added_words)
    return adapter


def _load_by_content(name: str, file: TokenizerFile) -> "Adapter":
    """Load a file in the format that its content shows: Llama's tokenizer.model is a rank file."""
    file_name = file.file_name
    lower_name = file_name.lower()
    data = _as_utf8(file.data)
    _check_it_has_content(data, file_name)
    if _JSON_OBJECT.match(data) or lower_name.endswith(".json"):
        return _load_json(name, data, file_name)
    if _RANK_LINE.match(data.lstrip()[:_LONGEST_RANK_LINE]) or lower_name.endswith(".tiktoken"):
        return _load_ranks(name, data, file)
    if lower_name.endswith(".txt"):
        return _load_word_list(name, data, file_name)
    if data.startswith(_SENTENCEPIECE_START) or ".model" in lower_name:
        from tessera.tokenizing.adapters.sentencepiece_adapter import SentencePieceAdapter

        return SentencePieceAdapter(name, file.data, file_name)
    message = tr(
        "{file} is not a tokenizer.json, tekken.json, .model, .tiktoken, vocab.json or vocab.txt file."
    )
    raise TesseraError(message.format(file=file_name))


def _best_file_in(folder: Path) -> Path:
    for wanted in _FOLDER_FILES:
        if found := sorted(folder.glob(in_any_case(wanted))):
            return found[0]
    message = tr("{folder} holds no tokenizer.json, tekken.json, .model, .tiktoken, vocab.json or vocab.txt.")
    raise TesseraError(message.format(folder=folder))


def _read_pair(vocabulary: Path, merges: Path, pattern: str) -> TokenizerFile:
    merge_list = MergeList(
        vocabulary=_read_text(vocabulary),
        vocabulary_name=vocabulary.name,
        merges=_read_text(merges),
        merges_name=merges.name,
    )
    if not pattern and (fuller := _fuller_file_beside(vocabulary, merge_list)):
        return fuller
    merge_list.check_it_stands_alone()
    if not pattern and not merge_list.fits_gpt2_split():
        raise _pattern_needed(vocabulary.name)
    return TokenizerFile(vocabulary.name, merge_list.as_tokenizer_json(pattern or "gpt2"))


def _fuller_file_beside(vocabulary: Path, merge_list: MergeList) -> TokenizerFile | None:
    """The same model's tokenizer.json, which also says how text is split and which tokens were added."""
    path = file_beside(vocabulary, "tokenizer.json")
    if path is None:
        return None
    try:
        data = _read_within_limit(path)
    except TesseraError:  # it was not asked for, so its faults must not stop the pair
        return None
    return TokenizerFile(path.name, data) if merge_list.is_held_by(_as_utf8(data)) else None


def _read_text(path: Path) -> str:
    data = _as_utf8(_read_within_limit(path))
    _check_it_has_content(data, path.name)
    return _decoded(data, path.name)


def _read_within_limit(path: Path) -> bytes:
    with reading_errors(path), path.open("rb") as stream:
        # Before the size, as such a file holds a whole model and is nearly always over the limit.
        if stream.peek().startswith(_GGUF_START):
            message = tr(
                "{file} is a GGUF model, which Tessera does not read. Use the tokenizer.json or "
                "tokenizer.model of the original model, which the GGUF’s download page usually links to."
            )
            raise TesseraError(message.format(file=path))
        if path.stat().st_size <= _LIMIT:
            data = stream.read(_LIMIT + 1)  # a pipe or a device has no size to go by
            if len(data) <= _LIMIT:
                return data
    message = tr("{file} is over the limit of {limit} MB for a tokenizer file.")
    raise TesseraError(message.format(file=path, limit=_LIMIT_IN_MB))


def _as_utf8(data: bytes) -> bytes:
    """Text in any Unicode encoding as plain UTF-8. Anything else stays as it is."""
    encoding = detect_encoding(data, UNICODE)
    return data if encoding in (None, "utf-8") else data.decode(encoding, "replace").encode()


def _check_it_has_content(data: bytes, file_name: str) -> None:
    if not data.strip():
        raise TesseraError(tr("{file} is empty.").format(file=file_name))
    if data.startswith(_GIT_LFS_POINTER):
        message = tr("{file} is a Git LFS pointer, not the file itself. Download the real file.")
        raise TesseraError(message.format(file=file_name))


def _pattern_needed(file_name: str) -> PatternNeededError:
    message = tr(
        "{file} lists tokens but not how text is split first. "
        "Give --pattern: one of {names}, or a regular expression."
    )
    return PatternNeededError(message.format(file=file_name, names=", ".join(PATTERNS)))


def _decoded(data: bytes, file_name: str) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        message = tr("{file} is not UTF-8 text: it breaks at byte {byte:,}.")
        raise TesseraError(message.format(file=file_name, byte=error.start + 1)) from error


def _load_json(name: str, data: bytes, file_name: str) -> "Adapter":
    source = _decoded(data, file_name)
    try:
        content = json.loads(source)
    except (ValueError, RecursionError) as error:
        message = tr("{file} is not valid JSON, or is cut short: {cause}.")
        raise TesseraError(message.format(file=file_name, cause=first_line(error))) from error
    if isinstance(content, dict) and isinstance(content.get("config"), dict) and "vocab" in content:
        from tessera.tokenizing.adapters.tiktoken_adapter import TiktokenAdapter

        return TiktokenAdapter(name, parse_tekken(data, file_name))
    if isinstance(content, dict) and isinstance(content.get("model"), dict):
        return _load_hugging_face(name, source, file_name)
    message = tr("{file} is JSON, but not a tokenizer: it has no model. Look for tokenizer.json.")
    raise TesseraError(message.format(file=file_name))


def _load_hugging_face(name: str, source: str, file_name: str) -> "Adapter":
    from tessera.tokenizing.adapters.huggingface_adapter import HuggingFaceAdapter

    tokenizer = HuggingFaceAdapter(name, source, file_name)
    ids = tokenizer.token_ids()
    if not ids or max(ids) > LARGEST_ID:
        message = tr("{file} has no tokens, or has an ID above {largest:,}.")
        raise TesseraError(message.format(file=file_name, largest=LARGEST_ID))
    return tokenizer


def _load_ranks(name: str, data: bytes, file: TokenizerFile) -> "Adapter":
    from tessera.tokenizing.adapters.tiktoken_adapter import from_ranks

    ranks = parse_ranks(data, file.file_name)
    fingerprint = digest(data.replace(b"\r\n", b"\n"))[:_FINGERPRINT_LENGTH]
    if published := _PUBLISHED_RANK_FILES.get(fingerprint):
        return from_ranks(name, ranks, PATTERNS[published.pattern], published.family)
    if not file.pattern:
        raise _pattern_needed(file.file_name)
    return from_ranks(name, ranks, PATTERNS.get(file.pattern, file.pattern), family=None)


def _load_word_list(name: str, data: bytes, file_name: str) -> "Adapter":
    from tokenizers.implementations import BertWordPieceTokenizer

    from tessera.tokenizing.adapters.huggingface_adapter import HuggingFaceAdapter

    lines = _decoded(data, file_name).rstrip("\r\n").split("\n")
    vocabulary = {line.rstrip(): token_id for token_id, line in enumerate(lines)}
    for marker in _BERT_MARKERS:
        if marker not in vocabulary:
            message = tr("{file} is not a BERT vocabulary: no line holds {marker}.")
            raise TesseraError(message.format(file=file_name, marker=marker))
    # The file does not say whether its model lower-cases, but such a model has no capitals to list.
    uncased = not any(re.match("[A-Z]", entry) for entry in vocabulary)
    source = BertWordPieceTokenizer(vocabulary, lowercase=uncased).to_str()
    return HuggingFaceAdapter(name, source, file_name)
