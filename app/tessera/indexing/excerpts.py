"""The stretch of text that a pane shows around the cursor."""

import re

from tessera.indexing.positions import Offset

_AROUND_CURSOR = 90
_SENTENCE_END = re.compile("[.!?]|。".encode())


def words_around(paragraph: str, cursor: Offset) -> tuple[Offset, Offset]:
    """About a sentence's length of a paragraph, with the cursor near its middle.

    It starts and ends at a space, where there is one on that side of the cursor.
    """
    latest_start = len(paragraph) - _AROUND_CURSOR
    start = max(0, min(cursor - _AROUND_CURSOR // 2, latest_start))
    end = min(start + _AROUND_CURSOR, len(paragraph))
    first_space = paragraph.find(" ", start, cursor)
    last_space = paragraph.rfind(" ", cursor, end)
    if start > 0 and first_space >= 0:
        start = first_space + 1
    if end < len(paragraph) and last_space > 0:
        end = last_space
    return Offset(start), Offset(end)


def sentences_around(pieces: list[bytes], current: int, most: int) -> range:
    """At most so many of a paragraph's tokens, with the current one. Whole sentences, where they fit."""
    start = max(0, min(current - most // 2, len(pieces) - most))
    stop = min(start + most, len(pieces))
    ends = [place + 1 for place in range(start, stop) if _SENTENCE_END.search(pieces[place])]
    if start > 0:
        start = min((end for end in ends if end <= current), default=start)
    if stop < len(pieces):
        stop = max((end for end in ends if end > current), default=stop)
    return range(start, stop)
