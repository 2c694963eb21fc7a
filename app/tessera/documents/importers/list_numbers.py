"""Automatic numbers, which a word processor shows but does not store."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from tessera.documents.importers.blocks import Block, Role
from tessera.documents.structure.titles import TitleForm, read_title

BULLET = "•"

_ROMAN = {
    "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40,
    "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1,
}  # fmt: skip
_SMALL_WORDS = """Zero One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen
    Fifteen Sixteen Seventeen Eighteen Nineteen""".split()  # noqa: SIM905
_TENS = ("Twenty", "Thirty", "Forty", "Fifty", "Sixty", "Seventy", "Eighty", "Ninety")
_ORDINAL_ENDINGS = {
    "One": "First", "Two": "Second", "Three": "Third", "Eight": "Eighth", "Nine": "Ninth",
    "ve": "fth", "y": "ieth",
}  # fmt: skip
_HAN_DIGITS = "〇一二三四五六七八九"
_NOTE_SIGNS = "*†‡§"
# From here on, every style gives digits.
_LARGEST_SPELLED = 999
_PLACEHOLDER = re.compile(r"%([1-9])")


class NumberStyle(Enum):
    NONE = auto()
    DIGITS = auto()
    TWO_DIGITS = auto()
    ORDINAL_DIGITS = auto()
    UPPER_ROMAN = auto()
    LOWER_ROMAN = auto()
    UPPER_LETTER = auto()
    LOWER_LETTER = auto()
    WORDS = auto()
    ORDINAL_WORDS = auto()
    HAN = auto()
    NOTE_SIGNS = auto()
    # One that Tessera cannot write. It gives digits.
    UNFAMILIAR = auto()


# As HTML and OpenDocument name them.
STYLES_BY_EXAMPLE = {
    "1": NumberStyle.DIGITS,
    "I": NumberStyle.UPPER_ROMAN,
    "i": NumberStyle.LOWER_ROMAN,
    "A": NumberStyle.UPPER_LETTER,
    "a": NumberStyle.LOWER_LETTER,
}
_ENGLISH_STYLES = (NumberStyle.WORDS, NumberStyle.ORDINAL_WORDS, NumberStyle.ORDINAL_DIGITS)


class ListLevel(NamedTuple):
    # %1 stands for the first level's number, %2 for the second's.
    pattern: str
    style: NumberStyle = NumberStyle.DIGITS
    start: int = 1
    # Only this many of the outermost levels start it again. With none, chapters count on through the parts.
    restarting_levels: int = 9
    # The outer levels' numbers are in digits too: under "Chapter One" comes "1.1".
    all_in_digits: bool = False


class ListCount:
    """Where one list has got to. Its levels count from 0."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}

    def restart(self, depth: int, at: int) -> None:
        self._numbers[depth] = at - 1

    def next_label(self, levels: Mapping[int, ListLevel], depth: int) -> str:
        level = levels.get(depth)
        if level is None:
            return ""
        self._numbers[depth] = self._numbers.get(depth, level.start - 1) + 1
        for other_depth, other in levels.items():
            if depth < min(other_depth, other.restarting_levels):
                self._numbers.pop(other_depth, None)

        def spelled(placeholder: re.Match[str]) -> str:
            shown_depth = int(placeholder[1]) - 1
            shown = levels.get(shown_depth, level)
            style = NumberStyle.DIGITS if level.all_in_digits else shown.style
            return spell(self._numbers.get(shown_depth, shown.start), style)

        return _PLACEHOLDER.sub(spelled, level.pattern).strip()


def style_in_language(style: NumberStyle, language: str) -> NumberStyle:
    """Tessera can write numbers as words only in English. `language` is a tag such as "de-AT", or ""."""
    if style in _ENGLISH_STYLES and language and not language.lower().startswith("en"):
        return NumberStyle.UNFAMILIAR
    return style


def is_unfamiliar(levels: Mapping[int, ListLevel], depth: int) -> bool:
    return depth in levels and levels[depth].style is NumberStyle.UNFAMILIAR


def put_label(block: Block, label: str) -> None:
    """A paragraph with a label is a list's item, unless the label is all of it, or says "Chapter"."""
    is_title = not block.text.strip() or read_title(label).form in (TitleForm.CHAPTER, TitleForm.PART)
    if label == BULLET and not block.text.strip():
        return
    if block.role is Role.BODY and not is_title:
        block.role = Role.LIST_ITEM
    block.text = f"{label} {block.text.lstrip()}"


def spell(number: int, style: NumberStyle) -> str:
    if style is NumberStyle.NONE:
        return ""
    if not 0 < number <= _LARGEST_SPELLED:
        return str(number)
    match style:
        case NumberStyle.TWO_DIGITS:
            return f"{number:02}"
        case NumberStyle.ORDINAL_DIGITS:
            return f"{number}{_ordinal_words(number)[-2:]}"
        case NumberStyle.UPPER_ROMAN:
            return _roman(number)
        case NumberStyle.LOWER_ROMAN:
            return _roman(number).lower()
        case NumberStyle.UPPER_LETTER:
            return _repeated("ABCDEFGHIJKLMNOPQRSTUVWXYZ", number)
        case NumberStyle.LOWER_LETTER:
            return _repeated("abcdefghijklmnopqrstuvwxyz", number)
        case NumberStyle.NOTE_SIGNS:
            return _repeated(_NOTE_SIGNS, number)
        case NumberStyle.WORDS:
            return _words(number)
        case NumberStyle.ORDINAL_WORDS:
            return _ordinal_words(number)
        case NumberStyle.HAN:
            return _han(number)
    return str(number)


def _roman(number: int) -> str:
    letters = ""
    for numeral, value in _ROMAN.items():
        times, number = divmod(number, value)
        letters += numeral * times
    return letters


def _repeated(signs: str, number: int) -> str:
    """After Z come AA and BB."""
    rounds, place = divmod(number - 1, len(signs))
    return signs[place] * (rounds + 1)


def _words(number: int) -> str:
    if number < len(_SMALL_WORDS):
        return _SMALL_WORDS[number]
    if number < 100:
        tens, rest = divmod(number, 10)
        return f"{_TENS[tens - 2]}-{_words(rest)}" if rest else _TENS[tens - 2]
    hundreds, rest = divmod(number, 100)
    return f"{_words(hundreds)} Hundred {_words(rest)}" if rest else f"{_words(hundreds)} Hundred"


def _ordinal_words(number: int) -> str:
    words = _words(number)
    for ending, ordinal in _ORDINAL_ENDINGS.items():
        if words.endswith(ending):
            return words.removesuffix(ending) + ordinal
    return f"{words}th"


def _han(number: int) -> str:
    hundreds, rest = divmod(number, 100)
    tens, ones = divmod(rest, 10)
    numeral = f"{_HAN_DIGITS[hundreds]}百" if hundreds else ""
    if tens:
        numeral += "十" if tens == 1 and not hundreds else f"{_HAN_DIGITS[tens]}十"
    elif hundreds and ones:
        numeral += "零"
    return numeral + _HAN_DIGITS[ones] if ones else numeral
