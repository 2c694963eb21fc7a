"""How a token's bytes are written for people, and in vocabulary files."""

import codecs
import re
import unicodedata

from tessera.tokenizing.protocol import Piece

# What SentencePiece and its like write for a space.
SPACE_MARKER = "▁"

_SHOWN_AS_IS = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_SHIFTED = [byte for byte in range(256) if byte not in _SHOWN_AS_IS]
_BYTE_TO_GLYPH = {byte: 256 + place for place, byte in enumerate(_SHIFTED)}
_GLYPH_TO_BYTE = {glyph: byte for byte, glyph in _BYTE_TO_GLYPH.items()}
_GLYPHS = "".join(chr(_BYTE_TO_GLYPH.get(byte, byte)) for byte in range(256))
_WHITE_SPACE = {" ": "·", "\n": "↵", "\t": "→", "\r": "␍", "\u00a0": "⍽"}
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
# Python's "surrogateescape" decodes a stray byte as this code point plus the byte.
_ESCAPED_BYTES = 0xDC00
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")


def to_byte_glyphs(data: bytes) -> str:
    """GPT-2's spelling, with one printable character a byte: b" Zo\\xc3\\xab" is ĠZoÃ«."""
    return codecs.charmap_decode(data, "strict", _GLYPHS)[0]


def from_byte_glyphs(raw: str) -> bytes:
    try:
        return raw.translate(_GLYPH_TO_BYTE).encode("latin-1")
    except UnicodeEncodeError:
        return raw.encode()


def readable(data: bytes) -> str:
    """White space made visible, and the bytes of a partial character as ‹F0 9F›."""
    text = data.decode("utf-8", "surrogateescape").replace(" ", "·")
    if text.isprintable():
        return text
    return _STRAY_BYTES.sub(_bracketed, "".join(map(_visible, text)))


def _visible(char: str) -> str:
    """A character, or something to see in its place. Stray bytes are left for `_bracketed`."""
    if char in _WHITE_SPACE:
        return _WHITE_SPACE[char]
    if char.isprintable() or "\udc80" <= char <= "\udcff":
        return char
    if unicodedata.category(char) == "Cn":  # newer than Python's tables, but a font may have it
        return char
    return f"‹U+{ord(char):04X}›"


def _bracketed(stray: re.Match[str]) -> str:
    data = bytes(ord(char) - _ESCAPED_BYTES for char in stray[0])
    return f"‹{hex_bytes(data)}›"


def piece_text(piece: Piece) -> str:
    """A piece as people read it. WordPiece keeps its ##, as nothing else tells a continuation from a word."""
    text = readable(piece.data)
    if piece.continuation and piece.raw.startswith("##") and piece.raw.encode() != piece.data:
        return "##" + text
    return text


def hex_bytes(data: bytes) -> str:
    return data.hex(" ").upper()


def without_lone_surrogates(text: str) -> str:
    """The text with U+FFFD for each half of a UTF-16 pair, which the libraries would refuse."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return _LONE_SURROGATE.sub("\ufffd", text)
    return text
