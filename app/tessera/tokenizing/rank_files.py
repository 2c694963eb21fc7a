"""Readers for the two file formats that list byte strings by rank: .tiktoken and tekken.json."""

import binascii
import json
from typing import NamedTuple

from tessera.errors import TesseraError, first_line

_TEKKEN_CONTROLS = """<unk> <s> </s> [INST] [/INST] [AVAILABLE_TOOLS] [/AVAILABLE_TOOLS] [TOOL_RESULTS]
    [/TOOL_RESULTS] [TOOL_CALLS] [IMG] <pad> [IMG_BREAK] [IMG_END] [PREFIX] [MIDDLE] [SUFFIX]
    [SYSTEM_PROMPT] [/SYSTEM_PROMPT] [TOOL_CONTENT]"""
# Tables are indexed by ID, so a larger one would take gigabytes.
LARGEST_ID = 10_000_000
_MOST_SPECIAL_TOKENS = 100_000


class RankedVocabulary(NamedTuple):
    ranks: dict[bytes, int]
    pattern: str
    special_tokens: dict[str, int]


def parse_ranks(data: bytes, file_name: str) -> dict[bytes, int]:
    ranks = {}
    for number, line in enumerate(data.removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        try:
            token, rank = line.split()
            ranks[binascii.a2b_base64(token, strict_mode=True)] = int(rank)
        except ValueError:
            if line.strip():
                raise TesseraError(
                    f"{file_name}, line {number}: expected a base64 token, a space and its rank."
                ) from None
    _check(ranks, file_name)
    return ranks


def parse_verified_ranks(data: bytes) -> dict[bytes, int]:
    """For a file whose hash is known, and which therefore needs no checks. It is on the start-up path."""
    fields = data.split()
    return dict(zip(map(binascii.a2b_base64, fields[::2]), map(int, fields[1::2]), strict=True))


def parse_tekken(data: bytes, file_name: str) -> RankedVocabulary:
    """The special tokens take the first IDs, and ranks past the model's vocabulary size are unused."""
    try:
        content = json.loads(data)
        config = content["config"]
        reserved = config["default_num_special_tokens"]
        if not 0 <= reserved <= _MOST_SPECIAL_TOKENS:
            raise ValueError(f"the number of special tokens must be from 0 to {_MOST_SPECIAL_TOKENS:,}")
        entries = content["vocab"][: config["default_vocab_size"] - reserved]
        ranks = {binascii.a2b_base64(entry["token_bytes"]): entry["rank"] + reserved for entry in entries}
        named = [
            entry["token_str"] for entry in content.get("special_tokens") or []
        ] or _TEKKEN_CONTROLS.split()
        _check(ranks, file_name)
        if not all(isinstance(rank, int) and rank >= reserved for rank in ranks.values()):
            raise ValueError("each rank must be a whole number from 0 up")
        if not all(isinstance(spelling, str) and spelling.encode() for spelling in named):
            raise ValueError("each special token must be some text")
        fillers = [f"<SPECIAL_{token_id}>" for token_id in range(len(named), reserved)]
        specials = {spelling: token_id for token_id, spelling in enumerate((named + fillers)[:reserved])}
        return RankedVocabulary(ranks, str(config["pattern"]), specials)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise TesseraError(f"{file_name} is not a complete tekken.json: {first_line(error)}.") from error


def _check(ranks: dict[bytes, int], file_name: str) -> None:
    """tiktoken panics on either fault, and only when it meets it."""
    if missing := [byte for byte in range(256) if bytes([byte]) not in ranks]:
        raise TesseraError(f"{file_name} is incomplete: it has no token for the byte {missing[0]:02X}.")
    numbers = set(ranks.values())
    if len(numbers) < len(ranks) or min(numbers) < 0 or max(numbers) > LARGEST_ID:
        raise TesseraError(f"{file_name} repeats a rank, or has one outside 0 to {LARGEST_ID:,}.")
