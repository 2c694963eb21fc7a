"""Joining lines into running text: with a space or without, and with the hyphen or without."""

import json
import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from tessera.documents.importers.pdf.printed_lines import PrintedLine
from tessera.storage.paths import read_compressed, resource

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BEFORE_HYPHEN = re.compile(r"(?<![^\W\d_])(?:[^\W\d_]+-)+$")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f]")
_HANGUL = re.compile("[\uac00-\ud7a3]")
_ENDING = re.compile(r"(?:(?<=([^aeiou]))\1)?(?:ed|ing)$")
_LONGEST_WORD = 60
_SHORTEST_HALF = 3
# English words that are also the start or the end of longer ones.
_AFFIXES = frozenset(
    """con com pro pre per sub dis mis for the and man her his our able age ant ate ion ist est ers ing led
    red ted less ness ment ship ful some ties tin ten ted den""".split()  # noqa: SIM905
)
# So many known compounds at the ends of lines, and no divided word, show that nothing was hyphenated.
_COMPOUNDS_THAT_TELL = 3
# So do this many lines for each known word that is divided. Hyphenation divides one in every ten or twenty.
_LINES_THAT_TELL = 200
# Korean words are divided if the two sides of more than this share of the breaks make a known word.
_DIVIDED_KOREAN_SHARE = 0.1


class LineJoiner:
    """A line's last hyphen is the word's own if the document, or failing that English, says so."""

    def __init__(self, lines: list[PrintedLine]) -> None:
        self._lines = lines
        self._words: Counter[str] = Counter()
        for line in lines:
            self._words.update(_WORD.findall(line.text.casefold()))

    def joined(self, lines: list[PrintedLine]) -> str:
        texts = [self._before(line, following.text) for line, following in pairwise(lines)]
        return "".join([*texts, lines[-1].text])

    def with_initial(self, initial: str, rest: str) -> str:
        """A drop cap is the start of a word, unless it is the whole of one."""
        word = _WORD.match(rest)
        if word and initial[-1] in "AIO" and len(word[0]) > 1:
            following = word[0].casefold()
            if self._is_word(following) and not self._is_word(initial[-1].casefold() + following):
                return f"{initial} {rest}"
        return initial + rest

    def _before(self, line: PrintedLine, following: str) -> str:
        """A line's text, ready for the next to be added."""
        text = line.text
        if text.endswith("\xad"):
            return text[:-1]
        if halves := _halves(text, following):
            return text if self._keeps_hyphen(*halves) else text[:-1]
        if re.search(r"\S[-—/]$", text[-2:]) or (following.startswith("—") and following[1:2].strip()):
            return text
        if _is_unspaced(text, following) and not line.ends_in_space:
            return text
        korean = _korean_halves(line, following)
        if korean and self._is_divided_korean(*korean):
            return text
        return text + " "

    def _keeps_hyphen(self, first: str, second: str) -> bool:
        if second[0].isupper() and not first.isupper():
            return True
        first = first.casefold()
        second = second.casefold()
        said = self._document_says(first, second)
        if said is not None:
            return said
        last_part = first.rpartition("-")[2]
        next_part = second.partition("-")[0]
        if self._is_one_word(last_part, next_part):
            return False
        if self._is_never_hyphenated:
            return True
        if "-" in first or "-" in second:
            return self._is_word(last_part) and self._is_word(next_part)
        return all(self._is_whole_word(part) for part in (last_part, next_part))

    def _is_divided_korean(self, first: str, second: str) -> bool:
        """A space at a line's end is often lost, so its absence alone says little."""
        if not self._divides_korean_words:
            return False
        if self._words[first + second]:
            return True
        are_words = self._is_word(first) and self._is_word(second)
        return self._shows_spaces and not are_words

    def _document_says(self, first: str, second: str) -> bool | None:
        with_hyphen = self._words[f"{first}-{second}"]
        without = self._words[first + second]
        return with_hyphen > without if with_hyphen or without else None

    def _is_one_word(self, first: str, second: str) -> bool:
        return first + second in self._english or self._words[first + second] > 0

    def _is_whole_word(self, part: str) -> bool:
        """Or a word with an ending, as in "simple-witted"."""
        forms = (part, part.removesuffix("d"), _ENDING.sub("", part))
        return any(
            len(form) >= _SHORTEST_HALF and form not in _AFFIXES and self._is_word(form) for form in forms
        )

    def _is_word(self, word: str) -> bool:
        """The document has each half of a divided word once, so once says nothing."""
        return self._words[word] > 1 or word in self._english

    @cached_property
    def _is_never_hyphenated(self) -> bool:
        breaks = (_halves(a.text.casefold(), b.text.casefold()) for a, b in pairwise(self._lines))
        hyphens = [halves for halves in breaks if halves]
        divided = sum(self._is_one_word(*halves) for halves in hyphens)
        if len(self._lines) > _LINES_THAT_TELL * (divided + 1):
            return True
        said = Counter(self._document_says(*halves) for halves in hyphens)
        return said[True] >= _COMPOUNDS_THAT_TELL and said[True] > 2 * said[False]

    @cached_property
    def _divides_korean_words(self) -> bool:
        """Some programs break Korean lines only at spaces, and others after any syllable."""
        breaks = (_korean_halves(line, following.text) for line, following in pairwise(self._lines))
        are_divided = [self._words["".join(halves)] > 0 for halves in breaks if halves]
        return sum(are_divided) > len(are_divided) * _DIVIDED_KOREAN_SHARE

    @cached_property
    def _shows_spaces(self) -> bool:
        korean = [line for line in self._lines if _HANGUL.match(line.text[-1])]
        return 4 * sum(line.ends_in_space for line in korean) > len(korean)

    @cached_property
    def _english(self) -> frozenset[str]:
        """BERT's vocabulary has some 20,000 whole words, which makes it a small dictionary."""
        tokenizer = json.loads(read_compressed(resource("vocabularies", "bert-base-uncased.json.gz")))
        return frozenset(tokenizer["model"]["vocab"])


def _is_unspaced(text: str, following: str) -> bool:
    """Whether a script without spaces stands on either side of the break, quotation marks aside."""
    return bool(_UNSPACED.match(text.rstrip("”’")[-1:]) or _UNSPACED.match(following.lstrip("“‘")))


def _korean_halves(line: PrintedLine, following: str) -> tuple[str, str] | None:
    """The two sides of a break between syllables that has no space to show for it."""
    if line.ends_in_space or not (_HANGUL.match(line.text[-1]) and _HANGUL.match(following)):
        return None
    return _WORD.findall(line.text[-_LONGEST_WORD:])[-1], _WORD.findall(following[:_LONGEST_WORD])[0]


def _halves(text: str, following: str) -> tuple[str, str] | None:
    """The two sides of a hyphen between letters at the end of a line."""
    if not text.endswith("-"):
        return None
    first = _BEFORE_HYPHEN.search(text[-_LONGEST_WORD:])
    second = _WORD.match(following)
    return (first[0][:-1], second[0]) if first and second else None
