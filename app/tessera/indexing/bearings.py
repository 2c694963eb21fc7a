"""Finding a place again in a text that has been rewritten elsewhere."""

from tessera.indexing.positions import Edit, Offset, offset_after

_LANDMARK = 48
# Where to look for a landmark, counted from the place: first at it, then ever further from it.
_DISTANCES = (0, -_LANDMARK, *(side * _LANDMARK * 3**power for power in range(1, 6) for side in (-1, 1)))


def same_place(old: str, new: str, edit: Edit, offset: Offset) -> Offset:
    """Where a place in the old text is in the new. `edit` turns one into the other.

    Inside the edit it goes by the nearest words that are still there, as a few changes that lie far apart
    make one edit of most of a book.
    """
    guess = offset_after([edit], offset)
    if not edit.start < offset < edit.end:
        return guess
    for distance in _DISTANCES:
        start = offset + distance
        if 0 <= start <= len(old) - _LANDMARK:
            found = _nearest(new, old[start : start + _LANDMARK], max(0, guess + distance))
            if found is not None:
                return Offset(min(max(found - distance, 0), len(new)))
    return guess


def _nearest(text: str, words: str, place: int) -> int | None:
    either_side = (text.find(words, place), text.rfind(words, 0, place + len(words)))
    return min(
        (found for found in either_side if found >= 0), key=lambda found: abs(found - place), default=None
    )
