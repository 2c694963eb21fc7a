"""Cut a text into parts that each fit a budget and that join back into exactly the text."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

import regex

from tessera.errors import TesseraError
from tessera.indexing.tally import Tally
from tessera.language import tr
from tessera.quoting.sentence_ends import follows_abbreviation, starts_sentence
from tessera.tokenizing.counters import Checkpoint, Counter, carry_on, count

# A better kind of boundary is not worth a part that is nearly empty.
_LEAST_FULL = 0.2
_CHARACTERS_A_TOKEN = 6
_LONGEST_GLYPH = 32
# Of each kind of boundary, counting back from the limit.
_MOST_TRIED = 20


class Boundary(StrEnum):
    """What a part ends at, best first."""

    END = "end"
    CHAPTER = "chapter"
    PARAGRAPH = "paragraph"
    LINE = "line"
    SENTENCE = "sentence"
    WORD = "word"
    CHARACTER = "character"

    @property
    def label(self) -> str:
        labels = {
            Boundary.END: tr("end"),
            Boundary.CHAPTER: tr("chapter"),
            Boundary.PARAGRAPH: tr("paragraph"),
            Boundary.LINE: tr("line"),
            Boundary.SENTENCE: tr("sentence"),
            Boundary.WORD: tr("word"),
            Boundary.CHARACTER: tr("character"),
        }
        return labels[self]


# Each is searched for backwards, and the cut comes after it.
_PATTERNS = {
    Boundary.PARAGRAPH: r"\n[ \t]*\n",
    Boundary.LINE: r"\n",
    Boundary.SENTENCE: r"[.!?…][\"'”’)]*\s|[。！？][」”]?",
    Boundary.WORD: r"\s",
}


class Part(NamedTuple):
    text: str
    tokens: int
    ends_at: Boundary


def split_text(
    text: str, budget: int, counter: Counter, chapters: Sequence[int] = (), checkpoint: Checkpoint = carry_on
) -> list[Part]:
    """`chapters` are where those start, in order."""
    parts = []
    start = 0
    while start < len(text):
        checkpoint()
        parts.append(_next_part(text, start, budget, counter, chapters))
        start += len(parts[-1].text)
    return parts


def _next_part(text: str, start: int, budget: int, counter: Counter, chapters: Sequence[int]) -> Part:
    """A part's own ends can tokenize differently from the same places mid-text, so each try is recounted."""
    limit = _end_of_budget(text, start, budget, counter)
    while True:
        end, boundary = _best_cut(text, start, limit, chapters)
        tokens = count(counter, [text[start:end]])
        if tokens <= budget:
            return Part(text[start:end], tokens, boundary)
        if end == start + 1:
            message = tr(
                "The character U+{code:04X} alone takes {tokens} tokens, more than the budget of {budget}."
            )
            raise TesseraError(message.format(code=ord(text[start]), tokens=tokens, budget=budget))
        limit = end - 1


def _end_of_budget(text: str, start: int, budget: int, counter: Counter) -> int:
    """Where the first token past the budget starts, looking no further ahead than is needed."""
    tally = Tally(counter)
    reach = budget * _CHARACTERS_A_TOKEN
    while True:
        tally = tally.of(text[start : start + reach])
        first_over = tally.start_of_token(budget)
        if first_over is not None:
            return start + max(first_over, 1)
        if start + reach >= len(text):
            return len(text)
        reach *= 2


def _best_cut(text: str, start: int, limit: int, chapters: Sequence[int]) -> tuple[int, Boundary]:
    if limit == len(text):
        return limit, Boundary.END
    cuts = _last_cuts(text, start, limit, chapters)
    full_enough = start + (limit - start) * _LEAST_FULL
    for boundary, end in cuts.items():
        if end > full_enough and boundary is not Boundary.WORD:
            return end, boundary
    if Boundary.SENTENCE in cuts:
        return cuts[Boundary.SENTENCE], Boundary.SENTENCE
    if cuts:
        return max((end, boundary) for boundary, end in cuts.items())
    return _last_whole_glyph(text, start, limit), Boundary.CHARACTER


def _last_cuts(text: str, start: int, limit: int, chapters: Sequence[int]) -> dict[Boundary, int]:
    """The last boundary of each kind that there is, best kind first."""
    cuts = {}
    chapter = bisect_right(chapters, limit) - 1
    if chapter >= 0 and chapters[chapter] > start:
        cuts[Boundary.CHAPTER] = chapters[chapter]
    for boundary, pattern in _PATTERNS.items():
        ends = [
            start + match.end()
            for match in islice(regex.finditer(pattern, text[start:limit], regex.REVERSE), _MOST_TRIED)
        ]
        sound = [end for end in ends if _is_sound(text, end, boundary)]
        if sound:
            cuts[boundary] = sound[0]
        elif ends and boundary is Boundary.WORD:
            cuts[boundary] = ends[0]
    return cuts


def _is_sound(text: str, end: int, boundary: Boundary) -> bool:
    if boundary is Boundary.SENTENCE:
        return starts_sentence(text, end)
    return boundary is Boundary.PARAGRAPH or not follows_abbreviation(text, end)


def _last_whole_glyph(text: str, start: int, limit: int) -> int:
    context = max(start, limit - _LONGEST_GLYPH)
    ends = [context + glyph.end() for glyph in regex.finditer(r"\X", text[context : limit + 1])]
    return max((end for end in ends if end <= limit), default=limit)
