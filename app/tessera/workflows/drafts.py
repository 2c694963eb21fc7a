"""The part of a document that would be sent, and the way back to places in the editor."""

from collections.abc import Sequence
from typing import NamedTuple

from tessera.documents.clean_ups import notes_to_self
from tessera.indexing.folds import FOLD, unfold, utf16_length
from tessera.indexing.search import character_positions


class Draft(NamedTuple):
    """`kept` are ranges of characters in `shown`, the editor's text with its folds."""

    shown: str
    kept: list[tuple[int, int]]
    has_notes: bool

    def text(self) -> str:
        return "".join(unfold(self.shown[start:end]) for start, end in self.kept)

    def editor_position(self, offset: int) -> int:
        """Where a character of `text()` is."""
        for start, end in self.kept:
            for line in self.shown[start:end].split(FOLD):
                if offset < len(line):
                    return utf16_length(self.shown[: start + offset])
                offset -= len(line)
                start += len(line) + len(FOLD)
        return utf16_length(self.shown[: self.kept[-1][1]]) if self.kept else 0


def make_draft(shown: str, left_out: Sequence[tuple[int, int]] = (), *, skip_notes: bool = False) -> Draft:
    """`left_out` is in the editor's positions."""
    ends = character_positions(shown, [position for pair in left_out for position in pair])
    notes = [edit[:2] for edit in notes_to_self(shown)]
    kept, done = [], 0
    for start, end in sorted(
        [*zip(ends[::2], ends[1::2], strict=True), *notes * skip_notes, (len(shown), len(shown))]
    ):
        if start > done:
            kept.append((done, start))
        done = max(done, end)
    return Draft(shown, kept, bool(notes))
