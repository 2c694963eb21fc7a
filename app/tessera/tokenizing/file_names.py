"""Name a tokenizer after the file or folder that it came from."""

from pathlib import Path

# Nearly every model calls its file one of these, so the folder says more.
_UNTELLING_NAMES = {"tokenizer", "vocab", "merges", "encoder", "tekken", "spiece", "sentencepiece"}


def name_after(path: Path) -> str:
    if path.is_dir():
        return path.name
    before_suffixes, _, _ = path.name.partition(".")
    if before_suffixes.lower() in _UNTELLING_NAMES:
        return path.parent.name
    return path.stem
