"""A stretch of text between two safe cuts, with its tokens."""

import numpy as np

from tessera.indexing.folds import FOLD, FOLD_MARK, unfold, utf16_length
from tessera.tokenizing.offsets import code_points, utf16_positions
from tessera.tokenizing.protocol import Offsets, Tokenizer, Tokens
from tessera.tokenizing.words import count_unspaced, count_words

# The columns of `Segment.sums`. The last two count the segments that still wait for that work.
COLUMNS = range(7)
UNITS, TOKENS, CHARACTERS, WORDS, UNSPACED, NO_IDS, NO_WORDS = COLUMNS

_BYTES_PER_ID = 4


class Segment:
    """Text in the editor's form, with folds. `lead` is the character before it, if there is one.

    The text never changes, so any thread may fill in the rest and the result is never stale.
    """

    __slots__ = ("characters", "data", "ids", "lead", "located", "units", "unspaced", "words")

    def __init__(self, text: str, lead: str) -> None:
        self.data = text.encode("utf-8", "surrogatepass")
        self.lead = lead
        self.units = utf16_length(text)
        self.characters = len(unfold(text))
        self.ids: bytes | None = None
        self.located: Tokens | None = None
        self.words: int | None = None
        self.unspaced = 0

    @property
    def text(self) -> str:
        return self.data.decode("utf-8", "surrogatepass")

    def sums(self) -> tuple[int, ...]:
        """What this segment adds to each of the index's running totals."""
        tokens = len(self.ids or b"") // _BYTES_PER_ID
        words = self.words or 0
        no_ids = 1 if self.ids is None else 0
        no_words = 1 if self.words is None else 0
        return self.units, tokens, self.characters, words, self.unspaced, no_ids, no_words

    def encode(self, tokenizer: Tokenizer, allow_special: bool) -> None:
        ids = tokenizer.encode(unfold(self.text), allow_special=allow_special, continues=bool(self.lead))
        self.ids = ids.tobytes()

    def locate(self, tokenizer: Tokenizer, allow_special: bool) -> Tokens:
        """Encode, and keep each token's range in UTF-16 units of the text with its folds."""
        shown = self.text
        text = unfold(shown)
        ids, starts, ends = tokenizer.tokenize(text, allow_special=allow_special, continues=bool(self.lead))
        # A start-of-text marker has no characters of its own; it is shown on the one that follows.
        starts = np.minimum(starts, len(text) - 1)
        ends = np.maximum(ends, starts + 1)
        if len(text) != len(shown):
            folds = _fold_offsets(shown)
            starts = starts + len(FOLD) * np.searchsorted(folds, starts, "right")
            ends = ends + len(FOLD) * np.searchsorted(folds, ends, "left")
        if self.units != len(shown):
            positions = utf16_positions(shown)
            starts = positions[starts]
            ends = positions[ends]
        packed = ids.tobytes()
        located = Tokens(np.frombuffer(packed, np.uint32), starts, ends)
        self.located = located
        self.ids = packed
        return located

    def count_words(self) -> None:
        text = unfold(self.text)
        self.unspaced = count_unspaced(text)
        self.words = count_words(text, self.lead)

    def slice(self, start: int, end: int) -> str:
        """The text between two of its UTF-16 units."""
        text = self.text
        if len(text) == self.units:
            return text[start:end]
        units = text.encode("utf-16-le", "surrogatepass")
        return units[2 * start : 2 * end].decode("utf-16-le", "surrogatepass")


def _fold_offsets(shown: str) -> Offsets:
    """Where each fold is in the text without its folds."""
    points = code_points(shown)
    marks = np.flatnonzero((points[:-1] == ord(FOLD_MARK)) & (points[1:] == ord("\n")))
    return marks - len(FOLD) * np.arange(len(marks))
