"""Everything about the word at a place in a text."""

import re
from typing import NamedTuple

from tessera.tokenizing.cuts import WORD_ENDS
from tessera.tokenizing.explaining import Explanation
from tessera.tokenizing.protocol import Piece, Tokenizer

_LONGEST_WORD = 120
# A longer run of letters is more likely a sentence in a script without spaces.
_MOST_PIECES = 8
_LETTERS = re.compile(r"[^\W\d_]{1,40}")


class Placed(NamedTuple):
    """A token, and where it starts and ends in the UTF-8 of some text."""

    piece: Piece
    start: int
    end: int


class Variant(NamedTuple):
    """One way to write a word."""

    text: str
    ids: list[int]


def place_on_bytes(
    tokenizer: Tokenizer, text: str, ids: list[int], ranges: list[tuple[int, int]]
) -> list[Placed]:
    """Find the bytes of each token, given the characters that it covers.

    That is byte by byte where the tokens spell the text, and by whole characters where it was rewritten.
    """
    data = _utf8(text)
    pieces = filter(None, map(tokenizer.piece, ids))
    placed: list[Placed] = []
    for piece, (first, last) in zip(pieces, ranges, strict=True):
        low = len(_utf8(text[:first]))
        high = len(_utf8(text[:last]))
        taken = placed[-1].end if placed else 0
        start = data.find(piece.data, max(low, taken), high)
        if start >= 0 and piece.data:
            placed.append(Placed(piece, start, start + len(piece.data)))
        elif piece.data == b" ":  # a start-of-text marker, which covers nothing
            placed.append(Placed(piece, low, low))
        else:
            placed.append(Placed(piece, low, high))
    return placed


def explain_at(tokenizer: Tokenizer, text: str, position: int, *, continues: bool) -> Explanation | None:
    """How the word that holds a character was encoded. `text` is a stretch around it."""
    start, end = _cuts_around(tokenizer, text, position)
    stretch = text[start:end]
    continues = continues or start > 0
    tokens = tokenizer.tokenize(stretch, continues=continues)
    tokens_before = int(tokens.ends.searchsorted(position - start, "right"))
    explained = 0
    for explanation in tokenizer.explain(stretch, continues=continues):
        explained += len(explanation.ids)
        if explained > tokens_before:
            return explanation if len(explanation.symbols) <= _LONGEST_WORD else None
    return None


def word_at(text: str, position: int) -> str:
    """The letters around a character, or those that follow if it is a space. Empty if there are none."""
    first_non_space = len(text) - len(text[position:].lstrip(" "))
    for word in _LETTERS.finditer(text):
        if word.start() <= first_non_space < word.end():
            return word[0]
    return ""


def variants(tokenizer: Tokenizer, word: str) -> list[Variant]:
    """The word in each letter case, with and without a leading space."""
    forms = dict.fromkeys([word.lower(), word.capitalize(), word.upper(), word])
    return [Variant(text, tokenizer.encode(text).tolist()) for form in forms for text in (form, " " + form)]


def most_divided_words(tokenizer: Tokenizer, ids: list[int], most: int) -> list[range]:
    """The places of the words that take several tokens, those that take most first. None is repeated."""
    words: list[range] = []
    for place, piece in enumerate(map(tokenizer.piece, ids)):
        if piece is None or not piece.data.decode("utf-8", "replace").removeprefix(" ").isalpha():
            continue
        if piece.continuation and words and words[-1].stop == place:
            words[-1] = range(words[-1].start, place + 1)
        else:
            words.append(range(place, place + 1))
    distinct = {tuple(ids[word.start : word.stop]): word for word in words if 1 < len(word) <= _MOST_PIECES}
    return sorted(distinct.values(), key=len, reverse=True)[:most]


def _cuts_around(tokenizer: Tokenizer, text: str, position: int) -> tuple[int, int]:
    """The nearest cut on each side of a character. Word ends stand in for a tokenizer that has no cuts."""
    rule = tokenizer.cuts if tokenizer.cuts.before else WORD_ENDS
    start = 0
    cut = rule.find(text, 1)
    while cut is not None and cut <= position:
        start = cut
        cut = rule.find(text, cut + 1)
    return start, len(text) if cut is None else cut


def _utf8(text: str) -> bytes:
    return text.encode("utf-8", "replace")
