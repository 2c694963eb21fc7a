"""What to train."""

from dataclasses import dataclass
from enum import StrEnum

from tessera.errors import TesseraError

LARGEST_VOCABULARY = 200_000
DEFAULT_MERGES = 1000


class Algorithm(StrEnum):
    BPE = "bpe"
    WORDPIECE = "wordpiece"
    UNIGRAM = "unigram"


class Units(StrEnum):
    """What the starting symbols are."""

    BYTES = "bytes"
    CHARACTERS = "characters"


class Split(StrEnum):
    """How a corpus is cut into words before training."""

    WHITESPACE = "whitespace"
    MARKER = "marker"
    GPT2 = "gpt2"
    CL100K = "cl100k"
    NONE = "none"


@dataclass(frozen=True)
class Options:
    algorithm: Algorithm = Algorithm.BPE
    units: Units = Units.BYTES
    split: Split = Split.GPT2
    merges: int | None = None
    vocab_size: int | None = None
    min_count: int = 2
    special_tokens: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if max(self.merges or 0, self.vocab_size or 0) > LARGEST_VOCABULARY:
            raise TesseraError(f"A trained vocabulary is limited to {LARGEST_VOCABULARY:,} entries.")
        if any(len(token) < 2 or token != token.strip() for token in self.special_tokens):
            raise TesseraError("A special token needs two characters or more, and no space at either end.")
        if any("\ud800" <= char <= "\udfff" for char in "".join(self.special_tokens)):
            raise TesseraError("A special token must be valid Unicode text.")

    @property
    def has_unknown(self) -> bool:
        """Bytes cover every text, but WordPiece's format needs the entry anyway."""
        return self.units == "characters" or self.algorithm == "wordpiece"

    def entries_to_learn(self, symbols: int) -> int:
        fixed = symbols + self.has_unknown + len(self.special_tokens)
        if self.vocab_size is None:
            return min(DEFAULT_MERGES if self.merges is None else self.merges, LARGEST_VOCABULARY - fixed)
        if self.vocab_size < fixed:
            raise TesseraError(
                f"A vocabulary of {self.vocab_size:,} is too small: the starting symbols alone "
                f"need {fixed:,}."
            )
        return self.vocab_size - fixed
