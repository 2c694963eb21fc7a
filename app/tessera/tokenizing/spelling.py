"""How a token's bytes are written for people, and in vocabulary files."""

import re
import unicodedata

from tessera.tokenizing.protocol import Piece

_SHOWN_AS_IS = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_SHIFTED = [byte for byte in range(256) if byte not in _SHOWN_AS_IS]
_BYTE_TO_GLYPH = {byte: 256 + place for place, byte in enumerate(_SHIFTED)}
_GLYPH_TO_BYTE = {glyph: byte for byte, glyph in _BYTE_TO_GLYPH.items()}
_WHITE_SPACE = {" ": "·", "\n": "↵", "\t": "→", "\r": "␍", "\u00a0": "⍽"}
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def to_byte_glyphs(data: bytes) -> str:
    """GPT-2's spelling, with one printable character a byte: b" Zo\\xc3\\xab" is ĠZoÃ«."""
    return data.decode("latin-1").translate(_BYTE_TO_GLYPH)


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
    return re.sub(
        "(?<=‹[0-9A-F]{2})›\0‹|\0", lambda gap: " " * (len(gap[0]) > 1), "".join(map(_visible, text))
    )


def _visible(char: str) -> str:
    if char in _WHITE_SPACE:
        return _WHITE_SPACE[char]
    if "\udc80" <= char <= "\udcff":
        return f"‹{ord(char) - 0xDC00:02X}›\0"
    return char if char.isprintable() or unicodedata.category(char) == "Cn" else f"‹U+{ord(char):04X}›"


def piece_text(piece: Piece) -> str:
    """WordPiece's ## is kept, as nothing else tells its continuations from its words."""
    marked = piece.continuation and piece.raw.startswith("##") and piece.raw.encode() != piece.data
    return "##" * marked + readable(piece.data)


def hex_bytes(data: bytes) -> str:
    return data.hex(" ").upper()


def without_lone_surrogates(text: str) -> str:
    """Half a UTF-16 pair is not a character, and the libraries refuse it. It counts as U+FFFD."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return _LONE_SURROGATE.sub("\ufffd", text)
    return text
