"""Find the other file of a tokenizer that comes as a vocabulary and a list of merges."""

from pathlib import Path

from tessera.errors import TesseraError
from tessera.language import tr

# What OpenAI called GPT-2's two files.
_ORIGINAL_VOCABULARY = "encoder.json"
_ORIGINAL_MERGES = "vocab.bpe"


def is_named_as_merges(path: Path) -> bool:
    return path.name.lower() in ("merges.txt", _ORIGINAL_MERGES) or path.name.lower().endswith("-merges.txt")


def merges_beside(vocabulary: Path) -> Path:
    name = _renamed(vocabulary, "vocab", "merges") + ".txt"
    if vocabulary.name.lower() == _ORIGINAL_VOCABULARY:
        name = _ORIGINAL_MERGES
    return _partner(vocabulary, name)


def vocabulary_beside(merges: Path) -> Path:
    name = _renamed(merges, "merges", "vocab") + ".json"
    if merges.name.lower() == _ORIGINAL_MERGES:
        name = _ORIGINAL_VOCABULARY
    return _partner(merges, name)


def file_beside(path: Path, name: str) -> Path | None:
    """The file of this lower-case name in the same folder, whatever its own case."""
    return min((each for each in path.parent.glob("*") if each.name.lower() == name), default=None)


def _renamed(path: Path, word: str, other_word: str) -> str:
    """Its stem with the word exchanged, so that `gpt2-vocab (1)` goes with `gpt2-merges (1)`."""
    before, found, after = path.stem.lower().rpartition(word)
    return before + other_word + after if found else other_word


def _partner(path: Path, name: str) -> Path:
    if found := file_beside(path, name):
        return found
    message = tr(
        "{file} is only half of a tokenizer. Put the model’s {partner} in the same folder, "
        "or use its tokenizer.json."
    )
    raise TesseraError(message.format(file=path, partner=name))
