"""Conversions between positions in bytes, characters and UTF-16 units."""

import numpy as np

from tessera.tokenizing.protocol import Ids, Offsets, Tokens


def code_points(text: str) -> Ids:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def tokens_from_byte_lengths(text: str, ids: Ids, lengths: Offsets) -> Tokens:
    """Ranges for tokens that tile the text's UTF-8. Part of a character covers the whole of it."""
    ends = np.cumsum(lengths)
    starts = ends - lengths
    if text.isascii():
        return Tokens(ids, starts, ends)
    character_at = np.cumsum(np.frombuffer(text.encode(), np.uint8) & 0xC0 != 0x80) - 1
    return Tokens(ids, character_at[starts], character_at[ends - 1] + 1)


def tokens_from_pairs(ids: list[int], pairs: list[tuple[int, int]]) -> Tokens:
    ranges = np.array(pairs, np.int64).reshape(-1, 2)
    return Tokens(np.array(ids, np.uint32), ranges[:, 0], ranges[:, 1])


def utf16_positions(text: str) -> Offsets:
    """The UTF-16 position of each character, and of the end."""
    return np.concatenate([[0], np.cumsum((code_points(text) > 0xFFFF) + 1)])
