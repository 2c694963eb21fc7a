r"""Places where a text can be cut without changing its tokens.

Every rule looks at one character on each side, and cuts where a word ends: `cat| sat`, `cat|\n`,
`猫|。`. The splitting patterns never look behind and never carry a match from a letter or digit
into white space or punctuation, so what lies on one side cannot affect the other.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from tessera.tokenizing.patterns import NEVER_MATCHES

WHITE_SPACE = " \n"
PUNCTUATION = ",.，。、！？"

# NFC writes each of these as a letter and a mark, as lower-casing does İ. Patterns join marks to punctuation.
_END_IN_A_MARK = (
    "\u0130\u0958-\u095f\u09dc\u09dd\u09df\u0a33\u0a36\u0a59-\u0a5b\u0a5e\u0b5c\u0b5d"
    "\u0f43\u0f4d\u0f52\u0f57\u0f5c\u0f69\ufb1d\ufb1f\ufb2a-\ufb4e"
)
_LETTER_OR_DIGIT = rf"[^\W_{_END_IN_A_MARK}]"
# A cut is looked for first in this many characters at the end of a chunk, so that little is held back.
_CHUNK_TAIL = 4096


@dataclass(frozen=True)
class CutRule:
    """A cut is safe before a character of `before` that follows a letter, a digit or one of `after`."""

    before: str = ""
    after: str = ""

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        if not self.before:
            return NEVER_MATCHES
        previous = _LETTER_OR_DIGIT
        if self.after:
            previous = f"(?:{_LETTER_OR_DIGIT}|[{re.escape(self.after)}])"
        # The rare character comes first, so that the search can skip to it.
        return re.compile(f"[{re.escape(self.before)}](?<={previous}(?s:.))")

    def find(self, text: str, position: int) -> int | None:
        """The first safe cut at or after a position."""
        match = self._pattern.search(text, position)
        return match.start() if match else None

    def split(self, text: str, size: int) -> Iterator[str]:
        """Parts of about `size` characters, longer where there is no cut. Yields at least one."""
        start = 0
        longest_last_part = size * 3 // 2
        while len(text) - start > longest_last_part:
            cut = self.find(text, start + size)
            if cut is None:
                break
            yield text[start:cut]
            start = cut
        yield text[start:]

    def regroup(self, chunks: Iterable[str]) -> Iterator[str]:
        """A stream of arbitrary chunks, as parts that end at safe cuts."""
        held: list[str] = []
        for chunk in chunks:
            tail = max(1, len(chunk) - _CHUNK_TAIL)
            cut = self.find(chunk, tail) or self.find(chunk, 1)
            if cut:
                yield "".join([*held, chunk[:cut]])
                held = [chunk[cut:]]
            else:
                held.append(chunk)
        yield "".join(held)

    def avoiding(self, spellings: Iterable[str]) -> "CutRule":
        """This rule, less each character at which it would cut through one of the spellings."""
        found = set(self._pattern.findall("\0".join(spellings)))
        return CutRule("".join(char for char in self.before if char not in found), self.after)


NO_CUTS = CutRule()
WORD_ENDS = CutRule(WHITE_SPACE + PUNCTUATION)
ONLY_SPACES = CutRule(" ")
SPACE_AFTER_WORDS = CutRule(WHITE_SPACE, after=".。！？”」")
