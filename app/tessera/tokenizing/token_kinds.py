"""What kind of thing a token is, and which script it is written in."""

import unicodedata
from enum import StrEnum
from functools import cache

from tessera.language import tr
from tessera.tokenizing.protocol import Piece

_SCRIPT_NAMES = {"CJK": "Han", "IDEOGRAPHIC": "Han", "KATAKANA-HIRAGANA": "Katakana", "MODIFIER": ""}


class TokenKind(StrEnum):
    WORD_START = "word start"
    CONTINUATION = "continuation"
    NUMBER = "number"
    PUNCTUATION = "punctuation"
    WHITE_SPACE = "white space"
    BYTE = "byte"
    SPECIAL = "special"

    @property
    def label(self) -> str:
        match self:
            case TokenKind.WORD_START:
                return tr("word start")
            case TokenKind.CONTINUATION:
                return tr("continuation")
            case TokenKind.NUMBER:
                return tr("number")
            case TokenKind.PUNCTUATION:
                return tr("punctuation")
            case TokenKind.WHITE_SPACE:
                return tr("white space")
            case TokenKind.BYTE:
                return tr("byte")
            case TokenKind.SPECIAL:
                return tr("special")


def kind_of(piece: Piece, text: str) -> TokenKind:
    """A piece's kind. `text` is what there is of whole characters in it."""
    if piece.special:
        return TokenKind.SPECIAL
    if text.encode() != piece.data or (len(piece.data) == 1 and piece.raw.startswith("<0x")):
        return TokenKind.BYTE
    core = text.strip()
    if not core.isalpha():
        if text.isspace():
            return TokenKind.WHITE_SPACE
        if core.isnumeric():
            return TokenKind.NUMBER
        if not any(map(_belongs_in_a_word, text)):
            return TokenKind.PUNCTUATION
    return TokenKind.CONTINUATION if piece.continuation else TokenKind.WORD_START


def script_of(piece: Piece, text: str) -> str:
    """The script of the first letter in a piece's text. Empty for a special token, or without a letter."""
    if not piece.special:
        for char in text:
            if char.isalpha():
                return _script_of_letter(char)
    return ""


def _belongs_in_a_word(char: str) -> bool:
    """Whether it is a letter, a digit or a mark such as an accent."""
    return char.isalnum() or unicodedata.category(char).startswith("M")


@cache
def _script_of_letter(letter: str) -> str:
    """The first word of a letter's Unicode name, which is its script."""
    plain = unicodedata.normalize("NFKC", letter)[0]
    word, _, _ = unicodedata.name(plain, "").partition(" ")
    return _SCRIPT_NAMES.get(word, word.title())
