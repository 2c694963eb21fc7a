"""A chapter's number, however it is written: 21, XXI, Twenty-One, einundzwanzigstes, 二十一."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

# Cardinals and ordinals without their endings or accents, in English, German, Dutch, French, Spanish,
# Portuguese, Italian and Russian.
_STEMS_BY_VALUE = {
    1: "one first ein eins erst een eerst un premier primer primeir prim um один перв",
    2: "two second zwei twee deux dos segund dois due два втор",
    3: "three third drei dritt drie derd trois tres tercer terceir tre terz три трет",
    4: "four vier quatr cuatr cuart quart quattr четыре четверт",
    5: "five fifth fif funf fuenf vijf cinq cinqu cinc quint пят",
    6: "six sechs sech zes seis sext sei sest шест",
    7: "seven sieben sieb zeven sept siete septim sete setim sett settim сем седьм",
    8: "eight eighth eigh acht huit ocho octav oito oitav ott ottav восем восьм",
    9: "nine ninth neun negen neuf neuv nueve noven nove non девят",
    10: "ten teen zehn tien dix diez dieci decim dez десят",
    11: "eleven elf onz once undecim undic одиннадцат",
    12: "twelve twelfth zwolf zwoelf twaalf douz doce duodecim doze dodic двенадцат",
    13: "thirteen dertien treiz trece treze tredic тринадцат",
    14: "veertien quatorz catorce catorze quattordic четырнадцат",
    15: "quinz quince quindic пятнадцат",
    16: "seiz sedic шестнадцат",
    17: "diciassett семнадцат",
    18: "diciott восемнадцат",
    19: "diciannov девятнадцат",
    20: "twenty twentieth zwanzig twintig vingt veint veinti vigesim vint vent venti двадцат",
    30: "thirty thirtieth dreissig dertig trent trenta treinta trigesim trinta тридцат",
    40: "forty fortieth vierzig veertig quarant quaranta cuarenta quarenta сорок сороков",
    50: "fifty fiftieth funfzig vijftig cinquant cinquanta cincuenta cinquenta пятьдесят пятидесят",
    60: "sixty sixtieth sechzig zestig soixant sesenta sessenta sessanta",
    70: "seventy seventieth siebzig zeventig setenta settanta",
    80: "eighty eightieth achtzig tachtig ochenta oitenta ottanta",
    90: "ninety ninetieth neunzig negentig noventa novanta",
    100: "hundred hundert honderd cent cien ciento cem сто",
}
_STEMS = {stem: value for value, stems in _STEMS_BY_VALUE.items() for stem in stems.split()}
_ENDINGS = frozenset(
    ("", "th", "e", "es", "er", "te", "tes", "ter", "ste", "stes", "ster", "de", "ieme", "o", "a", "i")
) | frozenset(("esimo", "ь", "ая", "ья", "ыи", "ии", "ои", "ое"))
_JOINING_WORDS = ("and", "und", "en", "et", "y", "e")
_HUNDRED = 100
_LONGEST_WORD = 32

_ROMAN = re.compile(r"(?=[CLXVI])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})")
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}

HAN_NUMERALS = "零〇一二两兩三四五六七八九十百千"
_HAN_DIGITS = dict(zip("零〇一二两兩三四五六七八九", (0, 0, 1, 2, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_HAN_POWERS = {"十": 10, "百": 100, "千": 1000}

# A letter or two may follow a number: "12a", and the French "1er" and "Ier".
_FIRST_WORD = re.compile(r"\d+(?=(?:[a-cºª]|er)\b)|I(?=er\b)|\w+")
_NEXT_WORD = re.compile(rf"[ -](?:(?i:{'|'.join(_JOINING_WORDS)})[ -])?(\w+)")


class Notation(Enum):
    DIGITS = auto()
    ROMAN = auto()
    WORDS = auto()


class Numeral(NamedTuple):
    value: int
    notation: Notation
    # The text after it.
    rest: str


def leading_numeral(text: str) -> Numeral | None:
    """The number that a text starts with, if it does."""
    first = _FIRST_WORD.match(text)
    if first is None or len(first[0]) > _LONGEST_WORD:
        return None
    word = first[0]
    rest = text[first.end() :]
    if word.isdecimal():
        return Numeral(int(word), Notation.DIGITS, rest)
    if (word.isupper() or word.islower()) and _ROMAN.fullmatch(word.upper()):
        return Numeral(_roman_value(word.upper()), Notation.ROMAN, rest)
    if not word.strip(HAN_NUMERALS):
        return Numeral(han_value(word), Notation.WORDS, rest)
    if value := _word_value(word):
        return _with_later_words(value, rest)
    return None


def han_value(numeral: str) -> int:
    if numeral.isdecimal():
        return int(numeral)
    total = 0
    digits = 0
    for character in numeral:
        if character in _HAN_POWERS:
            total += (digits or 1) * _HAN_POWERS[character]
            digits = 0
        else:
            digits = 10 * digits + _HAN_DIGITS[character]
    return total + digits


def without_accents(text: str) -> str:
    """In lower case too."""
    decomposed = unicodedata.normalize("NFD", text.casefold())
    return "".join(character for character in decomposed if not unicodedata.combining(character))


def _roman_value(numeral: str) -> int:
    values = [_ROMAN_VALUES[letter] for letter in numeral]
    total = 0
    for value, following in zip(values, [*values[1:], 0], strict=True):
        if value < following:
            total -= value
        else:
            total += value
    return total


def _with_later_words(total: int, rest: str) -> Numeral:
    """Go on as long as the words make one number: "One Hundred and Two", but not "One Two Brothers"."""
    while following := _NEXT_WORD.match(rest):
        value = _word_value(following[1][:_LONGEST_WORD])
        is_quatre_vingt = (total, value) == (4, 20)
        if is_quatre_vingt or (value == _HUNDRED and total < 10):
            total *= value
        elif 0 < value < total and total % 10 == 0:
            total += value
        else:
            break
        rest = rest[following.end() :]
    return Numeral(total, Notation.WORDS, rest)


@lru_cache(maxsize=4096)
def _word_value(word: str) -> int:
    """The number that one word spells, or 0."""
    return _sum_of_stems(without_accents(word))


def _sum_of_stems(word: str) -> int:
    for length in range(len(word), 1, -1):
        value = _STEMS.get(word[:length])
        if value is None:
            continue
        rest = word[length:]
        if rest in _ENDINGS:
            return value
        if more := _sum_of_stems(rest.removeprefix("und").removeprefix("en")):
            return value + more
    return 0
