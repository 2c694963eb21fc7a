"""Token IDs as people have them: JSON, or numbers between commas, spaces or lines."""

import re
from itertools import groupby

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.tokenizing.protocol import Ids, Tokenizer

_CODE_FENCE = re.compile(r"```\w*")
# What surrounds a list that was copied from a program: {"input_ids": …} or tensor(…).
_WRAPPER = re.compile(r"""\A\s*(?:\{\s*["']\w+["']\s*:|(?:tensor|array)\()|(?:,\s*dtype=[\w.]+)?[)}]\s*\Z""")
_ITEM = re.compile(r"""[^\s,;\[\]()"'，]+""")
_MOST_DIGITS = 18
_LONGEST_QUOTE = 40
_IDS_AT_A_TIME = 50_000


def parse_ids(text: str, name: str = "") -> list[int]:
    """The IDs in a text. Given the `name` of its file, a refusal says which line is wrong."""
    body = _WRAPPER.sub("", _CODE_FENCE.sub("", text))
    ids = []
    for match in _ITEM.finditer(body):
        item = match[0]
        if not item.isdecimal() or len(item) > _MOST_DIGITS:
            line = body.count("\n", 0, match.start()) + 1
            raise _not_an_id(item, name, line)
        ids.append(int(item))
    return ids


def decode_around_gaps(tokenizer: Tokenizer, ids: list[int]) -> str:
    """The text of the IDs that are in the vocabulary, with U+FFFD where others stand."""
    runs = groupby(ids, key=lambda token_id: tokenizer.piece(token_id) is not None)
    return "".join(tokenizer.decode(list(run)) if are_known else "\ufffd" for are_known, run in runs)


def spaced_ids(ids: list[int]) -> str:
    return " ".join(map(str, ids))


def bracketed_ids(ids: Ids) -> str:
    """The IDs as JSON. They are written a part at a time, so that other threads get their turn."""
    parts = []
    for start in range(0, len(ids), _IDS_AT_A_TIME):
        part = ids[start : start + _IDS_AT_A_TIME].tolist()
        parts.append(", ".join(map(str, part)))
    return f"[{', '.join(parts)}]"


def _not_an_id(item: str, name: str, line: int) -> TesseraError:
    if name:
        message = tr("{file}, line {line}: “{item}” is not a token ID. IDs are whole numbers from 0 up.")
    else:
        message = tr("“{item}” is not a token ID. IDs are whole numbers from 0 up.")
    return TesseraError(message.format(file=name, line=line, item=item[:_LONGEST_QUOTE]))
