"""Cut a text into parts that each fit a budget and that join back into exactly the text."""

import contextlib
import os
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import regex

from tessera.documents.outline import SCENE, outline
from tessera.errors import TesseraError, file_errors
from tessera.language import tr
from tessera.quoting.counting import Counters

# In order of preference, after chapters. Each is searched for backwards, and the cut comes after it.
_BOUNDARIES = {
    "paragraph": r"\n[ \t]*\n",
    "line": r"\n",
    "sentence": r"[.!?…][\"'”’)]*\s|[。！？][」”]?",
    "word": r"\s",
}
# A better kind of boundary is not worth a part that is nearly empty.
_LEAST_FULL = 0.2


class Part(NamedTuple):
    text: str
    tokens: int
    ends_at: str  # chapter, one of _BOUNDARIES, character or end


def split_text(
    text: str, budget: int, counters: Counters, counter: str, checkpoint: Callable[[], None] = lambda: None
) -> list[Part]:
    chapters: list[int] = [section.start for section in outline(text) if section.level < SCENE]
    parts, start = [], 0
    while start < len(text):
        checkpoint()
        reach = budget * 6
        while (
            fits := counters.offset_past(counter, text[start : start + reach], budget)
        ) is None and start + reach < len(text):
            reach *= 2
        limit = len(text) if fits is None else start + max(fits, 1)
        # A part's own ends can tokenize differently from the same place mid-text, so each is recounted.
        while True:
            end, kind = next(_boundaries(text, start, limit, chapters))
            tokens = counters.count(counter, [text[start:end]])
            if tokens <= budget:
                break
            if end == start + 1:
                raise TesseraError(
                    f"The character U+{ord(text[start]):04X} alone takes {tokens} tokens, more than "
                    f"the budget of {budget}."
                )
            limit = end - 1
        parts.append(Part(text[start:end], tokens, kind))
        start = end
    return parts


def _boundaries(text: str, start: int, limit: int, chapters: list[int]) -> Iterator[tuple[int, str]]:
    if limit == len(text):
        yield limit, "end"
    chapter = bisect_right(chapters, limit)
    found = [(chapters[chapter - 1], "chapter")] if chapter else []
    for kind, pattern in _BOUNDARIES.items():
        if match := regex.search(pattern, text[start:limit], regex.REVERSE):
            found.append((start + match.end(), kind))
    least = start + (limit - start) * _LEAST_FULL
    yield from (boundary for boundary in found if boundary[0] > least and boundary[1] != "word")
    yield from (boundary for boundary in found[::-1] if boundary[0] > start and boundary[1] == "sentence")
    yield from sorted((boundary for boundary in found if boundary[0] > start), reverse=True)
    context = max(start, limit - 32)
    glyph_ends = [context + glyph.end() for glyph in regex.finditer(r"\X", text[context : limit + 1])]
    yield max((end for end in glyph_ends if end <= limit), default=limit), "character"


def save_parts(parts: list[Part], folder: Path, stem: str) -> list[Path]:
    """All of them or none, and never over an existing file."""
    stem, digits = re.sub(r'[\\/:*?"<>|]', "-", stem), max(3, len(str(len(parts))))
    paths = [folder / f"{stem}-{number:0{digits}}.txt" for number in range(1, len(parts) + 1)]
    if taken := next(filter(os.path.lexists, paths), None):
        raise TesseraError(f"{taken} already exists, so nothing was written. Choose an empty folder.")
    written = []
    try:
        with file_errors(tr("Cannot save the parts in {file}: {cause}."), folder):
            folder.mkdir(parents=True, exist_ok=True)
            for path, part in zip(paths, parts, strict=True):
                with path.open("xb") as stream:
                    written.append(path)
                    stream.write(part.text.encode("utf-8", "replace"))
    except BaseException:
        for path in written:
            with contextlib.suppress(OSError):
                path.unlink()
        raise
    return paths
