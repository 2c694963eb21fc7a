"""Cut a corpus into words and count them. Merges never cross from one word into the next.

Words are kept in order of first appearance, because that order breaks ties.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import regex

from tessera.errors import TesseraError
from tessera.tokenizing.cuts import NO_CUTS, SPACE_AFTER_WORDS, WORD_ENDS
from tessera.tokenizing.patterns import for_python
from tessera.tokenizing.spelling import to_byte_glyphs, without_lone_surrogates
from tessera.training.options import Options

_WORD = re.compile(r"[\S\x1c-\x1f]+")  # Python alone takes four control characters for white space
_SPACE_AFTER_SPACE = re.compile(r" (?<=\s )")
_MOST_SYMBOLS = 8_000_000


class Corpus(NamedTuple):
    """Each character of a word is one starting symbol. Bytes are written as GPT-2 writes them."""

    words: dict[str, int]
    # What stands for a space in the words.
    marker: str


def split_words(text: str, split: str) -> list[str]:
    if split == "none":
        return [text] * bool(text)
    if split in ("whitespace", "marker"):
        return [" " * (split == "marker") + word for word in _WORD.findall(text)]
    return regex.findall(for_python(split), text)


class WordCounter:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._stretches: Counter[str] = Counter()
        self._marked = options.split in ("gpt2", "cl100k")

    def add_text(self, chunks: Iterable[str]) -> None:
        split = self._options.split
        cuts = NO_CUTS if split == "none" else WORD_ENDS if self._marked else SPACE_AFTER_WORDS
        for part in cuts.regroup(chunks):
            self._add_part(without_lone_surrogates(part))

    def add_word(self, word: str, count: int) -> None:
        self._stretches["\ud800" * self._marked + without_lone_surrogates(word)] += count

    def _add_part(self, text: str) -> None:
        """The patterns are slow, so count the stretches between spaces now and split each just once, later.

        A space that follows anything but white space always starts a word. The other spaces, and the
        start of the text, are marked with lone surrogates, which no text here holds.
        """
        if self._marked:
            stretches = _SPACE_AFTER_SPACE.sub("\ud801", text).split(" ")
            stretches[0] = "\ud800" + stretches[0]
            self._stretches.update(stretches)
        else:
            self._stretches.update([text] if self._options.split == "none" else _WORD.findall(text))

    def corpus(self) -> Corpus:
        options = self._options
        splitter = regex.compile(for_python(options.split)).findall if self._marked else None
        words: dict[str, int] = {}
        for stretch, count in self._stretches.items():
            if splitter is None:
                found = split_words(stretch, options.split)
            elif stretch.isascii() and stretch.isalpha():
                found = [" " + stretch]
            elif stretch.isascii() and stretch[:-1].isalpha() and stretch[-1] in ",.;":
                found = [" " + stretch[:-1], stretch[-1]]
            else:
                found = splitter(f" {stretch}".removeprefix(" \ud800").replace("\ud801", " "))
            for word in found:
                words[word] = words.get(word, 0) + count
        if not any(map(str.strip, words)):
            raise TesseraError("The corpus is empty: there is no text to learn from.")
        if sum(map(len, words)) > _MOST_SYMBOLS:
            raise TesseraError(
                f"The corpus has over {_MOST_SYMBOLS:,} characters of distinct words, which is the limit. "
                "Use less text, or split it into words first."
            )
        if options.units == "bytes":
            return Corpus({to_byte_glyphs(word.encode()): count for word, count in words.items()}, "Ġ")
        # If the corpus has a ▁ of its own, a plain space takes over as the marker.
        marker = "▁" if options.split == "marker" and not any("▁" in word for word in words) else " "
        return Corpus({word.replace(" ", marker): count for word, count in words.items()}, marker)
