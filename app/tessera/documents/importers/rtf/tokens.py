"""RTF's three kinds of token: a brace, a control word, and a run of bytes."""

import re
from collections.abc import Iterator
from functools import cache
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
_UNIT = re.compile(rb"\\u(-?\d+)")
_LONGEST_USUAL_STAND_IN = 2
_MOST_DIGITS = 10
_WORDS = re.compile(rb"[A-Za-z]{2}")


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

    def has_more_words(self) -> bool:
        return bool(_WORDS.search(self._source, self._position))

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

    def further_units(self, stand_in_length: int) -> list[int]:
        """After a \\u, the values of those that follow at once. Outside English a book is little else.

        The stand-in of the last is left to be read next.
        """
        if stand_in_length > _LONGEST_USUAL_STAND_IN:
            return []
        run = _run_of_units(stand_in_length).match(self._source, self._position)
        if run is None:
            return []
        self._position = run.end()
        return [int(digits) for digits in _UNIT.findall(run[0])]

    def rest_of_group(self) -> Iterator[RtfToken]:
        """Up to the brace that closes the group, which is left to be read next."""
        depth = 0
        while True:
            token = self.next()
            if token.word == CLOSE and not depth:
                self._position -= 1
                return
            if token.word == OPEN:
                depth += 1
            elif token.word == CLOSE:
                depth -= 1
            yield token

    def skip_group(self) -> None:
        for _ in self.rest_of_group():
            pass


@cache
def _run_of_units(stand_in_length: int) -> re.Pattern[bytes]:
    stand_in = rb"(?:\\'[0-9a-fA-F]{2}|\?)" * stand_in_length
    return re.compile(rb"(?:%s\\u-?\d{1,5}(?!\d) ?+){1,1000}+" % stand_in)


def _unescaped(escape: re.Match[bytes]) -> bytes:
    """The file's own line endings give nothing."""
    code, sign = escape.groups(b"")
    return bytes.fromhex(code.decode()) if code else sign
