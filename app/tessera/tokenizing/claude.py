"""An estimate of Claude's count, from ctok. Claude's tokenizer is not published."""

import importlib.util
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import cache

from tessera.tokenizing.spelling import without_lone_surrogates

# ctok's count adds up across a cut between two plain words or before a 。, which the tests check.
_BETWEEN_WORDS = r"(?<=[a-z]{2}) (?=[a-z]{2})|(?<=[\u3041-\u9fff])(?=。)"
_CACHED_PARTS = 200_000


@cache
def claude_available() -> bool:
    """ctok needs Python 3.12."""
    return importlib.util.find_spec("ctok") is not None


def estimate_parts(chunks: Iterable[str]) -> Iterator[str]:
    """Parts of about a page. The text chooses the cuts, so an edit changes only the part that it is in."""
    held = ""
    for chunk in chunks:
        text, start = held + chunk, 0
        for gap in re.compile(_BETWEEN_WORDS).finditer(text, max(0, len(held) - 3)):
            rarity = 128 if gap[0] else 8  # spaces are far more common than full stops
            context = text[gap.start() - 12 : gap.start()].encode("utf-8", "replace")
            if gap.start() - start > 300 and zlib.crc32(context) % rarity == 0:
                yield text[start : gap.start()]
                start = gap.end()
        held = text[start:]
    yield held


class ClaudeCounter:
    """ctok manages about 0.3 MB a second, so counts are remembered part by part."""

    def __init__(self, generation: str) -> None:
        self._generation = generation
        self._known: dict[int, int] = {}

    def count_part(self, text: str) -> int:
        """Text tokens, without the frame that ctok adds for a chat message."""
        if not text:
            return 0
        if text.startswith("。"):  # as it stands after a character, not as the start of a text
            return self.count_part("人" + text) - self.count_part("人")
        count = self._known.get(hash(text))
        if count is None:
            if len(self._known) > _CACHED_PARTS:
                self._known = {}
            count = self._known[hash(text)] = self._framed(without_lone_surrogates(text)) - self._frame()
        return count

    def _frame(self) -> int:
        return self._framed("the") - 1

    def _framed(self, text: str) -> int:
        import ctok

        return int(ctok.token_count(text, self._generation))
