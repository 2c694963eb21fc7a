"""A stretch of text between two safe cuts, with its tokens."""

import numpy as np

from tessera.indexing.folds import FOLD, FOLD_MARK, unfold, utf16_length
from tessera.tokenizing.offsets import code_points, utf16_positions
from tessera.tokenizing.protocol import Tokenizer, Tokens
from tessera.tokenizing.words import count_unspaced, count_words


class Segment:
    """Its text never changes, so any thread may fill in the rest and the result is never stale."""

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
        tokens = len(self.ids or b"") // 4
        waiting = (self.ids is None, self.words is None)
        return (self.units, tokens, self.characters, self.words or 0, self.unspaced, *waiting)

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
            points = code_points(shown)
            marks = np.flatnonzero((points[:-1] == ord(FOLD_MARK)) & (points[1:] == ord("\n")))
            folds = marks - len(FOLD) * np.arange(len(marks))
            starts = starts + len(FOLD) * np.searchsorted(folds, starts, "right")
            ends = ends + len(FOLD) * np.searchsorted(folds, ends, "left")
        if self.units != len(shown):
            positions = utf16_positions(shown)
            starts, ends = positions[starts], positions[ends]
        packed = ids.tobytes()
        self.located = located = Tokens(np.frombuffer(packed, np.uint32), starts, ends)
        self.ids = packed
        return located

    def count_words(self) -> None:
        text = unfold(self.text)
        self.unspaced = count_unspaced(text)
        self.words = count_words(text, self.lead)
