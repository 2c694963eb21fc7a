"""RTF's three kinds of token: a brace, a control word, and a run of bytes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# The words of the tokens that are not control words.
OPEN = "{"
CLOSE = "}"
TEXT = ""

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<value>-?\d++)? ?"
    rb"|(?P<text>(?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n\0]")
_MOST_DIGITS = 10


class RtfToken(NamedTuple):
    word: str
    value: int | None = None
    # In the code page of the font that is in use.
    data: bytes = b""


class CutShortError(Exception):
    """The file ends inside a group."""


class RtfTokens:
    def __init__(self, source: bytes) -> None:
        self._source = source
        self._position = source.index(b"{")

    @property
    def share_read(self) -> float:
        return self._position / len(self._source)

    def next(self) -> RtfToken:
        match = _TOKEN.match(self._source, self._position)
        if match is None:
            raise CutShortError
        self._position = match.end()
        word, digits, text, symbol, brace = match.groups()
        if text:
            return RtfToken(TEXT, data=_ESCAPE.sub(_unescaped, text))
        if not word:
            return RtfToken((symbol or brace).decode("latin-1"))
        value = int(digits[:_MOST_DIGITS]) if digits else None
        if word == b"bin":
            self._position += max(0, value or 0)
        return RtfToken(word.decode(), value)

    def rest_of_group(self) -> Iterator[RtfToken]:
        """Up to the brace that closes the group, which is left to be read next."""
        depth = 0
        while True:
            token = self.next()
            if token.word == CLOSE and not depth:
                self._position -= 1
                return
            depth += (token.word == OPEN) - (token.word == CLOSE)
            yield token

    def skip_group(self) -> None:
        for _ in self.rest_of_group():
            pass


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return bytes.fromhex(escape[1].decode()) if escape[1] else escape[2] or b""
