"""The part of a document that would be sent, and the way back to places in the editor."""

from collections.abc import Sequence
from typing import NamedTuple

from tessera.documents.clean_ups import notes_to_self
from tessera.indexing.folds import unfold
from tessera.indexing.positions import Offset, Position, PositionMap


class Draft(NamedTuple):
    whole: str
    places: PositionMap
    kept: list[tuple[int, int]]
    has_notes: bool

    def text(self) -> str:
        return "".join(self.whole[start:end] for start, end in self.kept)

    def editor_position(self, offset: int) -> Position:
        """Where a character of `text()` is."""
        for start, end in self.kept:
            if offset < end - start:
                return self.places.position(Offset(start + offset))
            offset -= end - start
        return self.places.position(Offset(self.kept[-1][1] if self.kept else 0))


def make_draft(
    shown: str, left_out: Sequence[tuple[Position, Position]] = (), *, skip_notes: bool = False
) -> Draft:
    whole = unfold(shown)
    places = PositionMap(shown)
    notes = [edit[:2] for edit in notes_to_self(whole)]
    gaps: list[tuple[int, int]] = [(places.offset(start), places.offset(end)) for start, end in left_out]
    if skip_notes:
        gaps += notes
    kept = []
    done = 0
    for start, end in sorted([*gaps, (len(whole), len(whole))]):
        if start > done:
            kept.append((done, start))
        done = max(done, end)
    return Draft(whole, places, kept, bool(notes))
