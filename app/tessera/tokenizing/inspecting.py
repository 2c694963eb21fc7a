"""Everything about the word at a place in a text."""

from typing import NamedTuple

from tessera.tokenizing.cuts import WORD_ENDS
from tessera.tokenizing.explaining import Explanation
from tessera.tokenizing.protocol import Piece, Tokenizer

_LONGEST_WORD = 120


class Placed(NamedTuple):
    """A token, and where it starts and ends in the UTF-8 of some text."""

    piece: Piece
    start: int
    end: int


def place_on_bytes(text: str, pieces: list[Piece], ranges: list[tuple[int, int]]) -> list[Placed]:
    """Byte by byte where the tokens spell the text; by whole characters where a tokenizer rewrote it."""
    data = text.encode("utf-8", "replace")
    placed: list[Placed] = []
    for piece, (first, last) in zip(pieces, ranges, strict=True):
        low, high = (len(text[:position].encode("utf-8", "replace")) for position in (first, last))
        start = data.find(piece.data, max(low, placed[-1].end if placed else 0), high)
        if start >= 0 and piece.data:
            placed.append(Placed(piece, start, start + len(piece.data)))
        else:
            # A start-of-text marker covers nothing.
            placed.append(Placed(piece, low, low if piece.data == b" " else high))
    return placed


def explain_at(tokenizer: Tokenizer, text: str, position: int, *, continues: bool) -> Explanation | None:
    """How the word that holds a character was encoded. `text` is a stretch around it."""
    rule = tokenizer.cuts if tokenizer.cuts.before else WORD_ENDS
    start = 0
    while (cut := rule.find(text, start + 1)) is not None and cut <= position:
        start = cut
    end = rule.find(text, position + 1) or len(text)
    stretch, continues = text[start:end], continues or start > 0
    ends = tokenizer.tokenize(stretch, continues=continues).ends
    place = int(ends.searchsorted(position - start, "right"))
    for explanation in tokenizer.explain(stretch, continues=continues):
        place -= len(explanation.ids)
        if place < 0:
            return explanation if len(explanation.symbols) <= _LONGEST_WORD else None
    return None


def variants(tokenizer: Tokenizer, word: str) -> list[tuple[str, list[int]]]:
    """The word in each letter case, with and without a leading space."""
    forms = dict.fromkeys([word.lower(), word.capitalize(), word.upper(), word])
    return [(text, tokenizer.encode(text).tolist()) for form in forms for text in (form, " " + form)]
