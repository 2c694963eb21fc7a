"""What to train."""

from dataclasses import dataclass
from enum import StrEnum

from tessera.errors import TesseraError
from tessera.language import tr

LARGEST_VOCABULARY = 200_000
DEFAULT_MERGES = 1000
DEFAULT_MIN_COUNT = 2
_SHORTEST_SPECIAL_TOKEN = 2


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
    O200K = "o200k"
    BERT = "bert"
    NONE = "none"

    @property
    def is_pattern(self) -> bool:
        """Whether this names a published regular expression."""
        return self in (Split.GPT2, Split.CL100K, Split.O200K)

    @property
    def drops_spaces(self) -> bool:
        """Whether the words keep no trace of the white space between them."""
        return self in (Split.WHITESPACE, Split.BERT)


class Score(StrEnum):
    """How WordPiece ranks a pair ab. The other algorithms ignore it."""

    # count(ab) / (count(a) · count(b))
    RATIO = "ratio"
    # count(ab) · ln(count(ab) · total / (count(a) · count(b))), where total counts all tokens
    LIKELIHOOD = "likelihood"


def require_member(value: object, choices: type[StrEnum]) -> None:
    """Refuse anything but a member. Members are compared with `is`, which even an equal string fails."""
    if not isinstance(value, choices):
        members = ", ".join(f"{choices.__name__}.{member.name}" for member in choices)
        raise TypeError(f"{value!r} is not a member of {choices.__name__}. Use one of {members}.")


@dataclass(frozen=True)
class Options:
    algorithm: Algorithm = Algorithm.BPE
    units: Units = Units.BYTES
    split: Split = Split.GPT2
    merges: int | None = None
    vocab_size: int | None = None
    min_count: int = DEFAULT_MIN_COUNT
    special_tokens: tuple[str, ...] = ()
    score: Score = Score.RATIO

    def __post_init__(self) -> None:
        require_member(self.algorithm, Algorithm)
        require_member(self.units, Units)
        require_member(self.split, Split)
        require_member(self.score, Score)
        if max(self.merges or 0, self.vocab_size or 0) > LARGEST_VOCABULARY:
            message = tr("A trained vocabulary is limited to {limit:,} entries.")
            raise TesseraError(message.format(limit=LARGEST_VOCABULARY))
        for token in self.special_tokens:
            _check_special_token(token)

    @property
    def has_unknown(self) -> bool:
        """Whether there is an unknown entry. Bytes cover every text, but WordPiece's format needs one."""
        return self.units is Units.CHARACTERS or self.algorithm is Algorithm.WORDPIECE

    def entries_to_learn(self, symbols: int) -> int:
        """How many entries training should add to an alphabet of this many symbols."""
        fixed = symbols + len(self.special_tokens)
        if self.has_unknown:
            fixed += 1
        if self.vocab_size is None:
            merges = DEFAULT_MERGES if self.merges is None else self.merges
            return min(merges, LARGEST_VOCABULARY - fixed)
        if self.vocab_size < fixed:
            message = tr("A vocabulary of {size:,} is too small: the starting symbols alone need {needed:,}.")
            raise TesseraError(message.format(size=self.vocab_size, needed=fixed))
        return self.vocab_size - fixed


def _check_special_token(token: str) -> None:
    if len(token) < _SHORTEST_SPECIAL_TOKEN or token != token.strip():
        raise TesseraError(tr("A special token needs two characters or more, and no space at either end."))
    if any("\ud800" <= char <= "\udfff" for char in token):
        raise TesseraError(tr("A special token must be valid Unicode text."))
