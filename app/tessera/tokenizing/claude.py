"""An estimate of Claude's count, from ctok. Claude's tokenizer is not published.

ctok is slow, but none of its tokens crosses the edge of a word. So a text's count is the sum over its
words and the gaps between them, and a book has ten times fewer distinct words than words.
"""

import importlib.util
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from tessera.tokenizing.spelling import without_lone_surrogates

# Latin, Greek, Cyrillic, Hebrew, Arabic and Devanagari. The tests hold these cuts to ctok's own count.
_LETTER = "[A-Za-zÀ-ÖØ-öø-žΑ-ΡΣ-ώЀ-џא-תء-غف-يअ-हा-ौ]"
_BEFORE_STOP = r"(?<=[\u3041-\u3096\u30a1-\u30fa\u4e00-\u9fff])(?=。)"
# An apostrophe beside a word changes how that word is read, so it is not part of a gap.
_GAP = rf'(?<={_LETTER})([ \n,.;:!?"“”«»()—–-]+)(?={_LETTER})|{_BEFORE_STOP}'
_BETWEEN_PARTS = rf"(?<={_LETTER})(?= {_LETTER})|{_BEFORE_STOP}"
_PART = 1000
_REMEMBERED_CHARACTERS = 5_000_000


@cache
def claude_available() -> bool:
    """ctok needs Python 3.12."""
    return importlib.util.find_spec("ctok") is not None


class _Counts(dict[str, int]):
    """Measures a text the first time that it is looked up."""

    def __init__(self, measure: Callable[[str], int]) -> None:
        self._measure = measure
        self._characters = 0

    def __missing__(self, text: str) -> int:
        if self._characters > _REMEMBERED_CHARACTERS:
            self.clear()
            self._characters = 0
        self._characters += len(text)
        count = self._measure(text)
        self[text] = count
        return count


class ClaudeCounter:
    """A `Counter`. ctok gives no boundaries, so places inside a part are estimated from counts."""

    def __init__(self, generation: str) -> None:
        self._generation = generation
        self._framed = _Counts(self._ask_ctok)
        self._words = _Counts(self._measure_word)
        self._gaps = _Counts(self._measure_gap)
        # Two panes often count the same text at once. In turn, each profits from the other's work.
        self._turn = threading.Lock()

    def parts(self, chunks: Iterable[str]) -> Iterator[str]:
        """Each is about a page long."""
        between = re.compile(_BETWEEN_PARTS)
        held = ""
        for chunk in chunks:
            text = held + chunk
            start = 0
            while cut := between.search(text, max(start + _PART, len(held) - 1)):
                yield text[start : cut.start()]
                start = cut.start()
            held = text[start:]
        yield held

    def tokens_before(self, part: str, offsets: Sequence[int], *, continues: bool) -> list[int]:
        return [self.count_part(part[:offset], continues=continues) for offset in offsets]

    def start_of_token(self, part: str, number: int, *, continues: bool) -> int:
        return len(part) * number // self.count_part(part, continues=continues)

    def count_part(self, part: str, *, continues: bool) -> int:
        """Text tokens, without the frame that ctok adds for a chat message."""
        text = part.removeprefix(" ") if continues else part  # the space between two words is free
        if not text:
            return 0
        pieces = re.split(_GAP, text)
        with self._turn:
            words = sum(map(self._words.__getitem__, pieces[::2]))
            return words + sum(map(self._gaps.__getitem__, filter(None, pieces[1::2])))

    def _measure_word(self, word: str) -> int:
        if word.startswith("。"):  # as it stands after a character, not as the start of a text
            return self._ask_ctok("人" + word) - self._framed["人"]
        return self._ask_ctok(word) - self._framed["the"] + 1

    def _measure_gap(self, gap: str) -> int:
        return self._ask_ctok(f"the{gap}the") - self._framed["the"] - 1

    def _ask_ctok(self, text: str) -> int:
        import ctok

        return int(ctok.token_count(without_lone_surrogates(text), self._generation))
