"""Conversions between positions in bytes, characters and UTF-16 units."""

import numpy as np

from tessera.tokenizing.protocol import Ids, Offsets, Tokens

# In UTF-8, every byte of a character but its first has the bits 10xxxxxx.
_TOP_BITS = 0b1100_0000
_CONTINUATION = 0b1000_0000
_LAST_OF_ONE_UNIT = 0xFFFF


def code_points(text: str) -> Ids:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def tokens_from_byte_lengths(text: str, ids: Ids, lengths: Offsets) -> Tokens:
    """Ranges for tokens that tile the text's UTF-8. Part of a character covers the whole of it."""
    ends = np.cumsum(lengths)
    starts = ends - lengths
    if text.isascii():
        return Tokens(ids, starts, ends)
    data = np.frombuffer(text.encode(), np.uint8)
    starts_character = (data & _TOP_BITS) != _CONTINUATION
    character_at = np.cumsum(starts_character) - 1
    return Tokens(ids, character_at[starts], character_at[ends - 1] + 1)


def tokens_from_pairs(ids: list[int], pairs: list[tuple[int, int]]) -> Tokens:
    ranges = np.array(pairs, np.int64).reshape(-1, 2)
    return Tokens(np.array(ids, np.uint32), starts=ranges[:, 0], ends=ranges[:, 1])


def utf16_positions(text: str) -> Offsets:
    """The UTF-16 position of each character, and of the end."""
    units = np.where(code_points(text) > _LAST_OF_ONE_UNIT, 2, 1)
    return np.concatenate([[0], np.cumsum(units)])
