"""Token IDs as people have them: JSON, or numbers between commas, spaces or lines."""

import re

from tessera.errors import TesseraError

_WRAPPER = re.compile(r"""\A\s*(?:\{\s*["']\w+["']\s*:|(?:tensor|array)\()|(?:,\s*dtype=[\w.]+)?[)}]\s*\Z""")
_ITEM = re.compile(r"""[^\s,;\[\]()"'，]+""")


def parse_ids(text: str, name: str = "") -> list[int]:
    ids = []
    body = _WRAPPER.sub("", re.sub(r"```\w*", "", text))
    for item in _ITEM.finditer(body):
        if not (item[0].isdecimal() and len(item[0]) < 19):
            place = f"{name}, line {body.count(chr(10), 0, item.start()) + 1}: " if name else ""
            raise TesseraError(f"{place}“{item[0][:40]}” is not a token ID. IDs are whole numbers from 0 up.")
        ids.append(int(item[0]))
    return ids
