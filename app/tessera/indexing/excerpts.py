"""The stretch of text that a pane shows around the cursor."""

from tessera.indexing.positions import Offset

_AROUND_CURSOR = 90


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
