"""How one line reads: as a chapter's title, as front matter's, or as a sentence."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from tessera.documents.structure.numerals import (
    HAN_NUMERALS,
    Notation,
    Numeral,
    han_value,
    leading_numeral,
    without_accents,
)


class TitleForm(Enum):
    CHAPTER = auto()  # Chapter 7, Erstes Kapitel, 第两百章
    PART = auto()  # Part Two
    NUMBER = auto()  # 7
    NUMBERED = auto()  # III. The Letter
    FRAME = auto()  # Prologue: a chapter that has no number
    MATTER = auto()  # Acknowledgements
    CONTENTS = auto()
    NAME = auto()  # anything else


class TitleReading(NamedTuple):
    form: TitleForm
    # What is left without "Chapter 7".
    name: str
    number: int | None = None
    notation: Notation | None = None


_CHAPTER_WORDS = (
    "chapter|chap\\.|ch\\.|chapitre|kapitel|kapittel|cap[ií]tulo|capitolo|capitolul|hoofdstuk|rozdzia[łl]"
    "|kapitola|fejezet|luku|bölüm|глава|розділ|κεφάλαιο|chương|bab|अध्याय|الفصل|פרק|canto|stave"
)
_PART_WORDS = (
    "part|book|volume|vol\\.|act|teil|buch|partie|livre|tome|parte|libro|livro|deel|część|часть|книга"
)
_LABEL = re.compile(rf"(?i)(?:(?P<chapter>{_CHAPTER_WORDS})|{_PART_WORDS})(?![^\W\d])\s*")
_ARTICLE = re.compile(r"(?i)^(?:the|das|der)\s+")
_HAN_LABEL = re.compile(
    rf"[第제]\s*(?P<number>\d{{1,6}}|[{HAN_NUMERALS}]{{1,12}})\s*(?:(?P<chapter>[章回話话장화])|[部卷巻篇부])"
)
_KOREAN_LABEL = re.compile(r"(?P<number>\d{1,4}) ?(?:(?P<chapter>[장화])|부)(?!\w)")
# What may cling to a labelled number: "12a", "12.5", "1er", or a stop before a capital.
_AFTER_NUMBER = re.compile(r"(?:[a-c]|\.5|er|[ºª])(?!\w)|\.(?=[A-ZÀ-ÞА-Я])|,(?= [A-ZÀ-ÞА-Я])")
_SEPARATOR = re.compile(r"\s*[.:)](?:\s+|$)|\.?\s*[–—|]\s*|\s*--?\s+|[、：．]\s*|:")
_EDGE_MARKS = "*_~—–-·•= \t\u3000\xa0\x0c"
_ATTRIBUTES = re.compile(r"\{[#.-][^{}]*\}$")
# Markdown has no way to centre a line, so writers put HTML around it.
_IN_TAG = re.compile(r"(?i)<(h[1-6]|p|div|center|b|strong)(?: [^<>]*)?>(.+)</\1>")
_DRESSED_NUMBER = re.compile(r"\((\w{1,6})\)|[#§№] ?(\d{1,4})")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_ESCAPE = re.compile(r"\\(?=[^\w\s])")

_NAMES = {
    TitleForm.FRAME: """prologue, prolog, prologo, proloog, epilogue, epilog, epilogo, epiloog, interlude,
        пролог, эпилог, 序章, 楔子, 終章, 终章, 尾声, プロローグ, エピローグ, 프롤로그, 에필로그""",
    TitleForm.CONTENTS: """contents, table of contents, inhalt, inhaltsverzeichnis, table des matieres,
        sommaire, indice, contenido, sumario, inhoud, inhoudsopgave, содержание, оглавление, 目录, 目錄, 目次,
        목차, 차례""",
    TitleForm.MATTER: """title page, title, half title, cover, copyright, copyright page, dedication,
        epigraph, preface, foreword, afterword, acknowledgements, acknowledgments, acknowledgement,
        acknowledgment, about the author, about the publisher, about this book, author's note, also by,
        by the same author, praise for, a note on the text, notes, endnotes, footnotes, glossary,
        bibliography, references, index, appendix, colophon, imprint, dramatis personae, cast of characters,
        list of illustrations, front matter, back matter, synopsis, vorwort, nachwort, widmung, danksagung,
        impressum, anhang, uber den autor, uber die autorin, avant-propos, postface, dedicace,
        remerciements, prefacio, dedicatoria, agradecimientos, agradecimentos, sobre el autor,
        sobre la autora, prefazione, ringraziamenti, voorwoord, dankwoord, предисловие, послесловие,
        благодарности, 前言, 序言, 后记, 後記, 致谢, まえがき, あとがき""",
}
_FORM_OF_NAME = {
    without_accents(name.strip()): form for form, names in _NAMES.items() for name in names.split(",")
}
# These go on with an author's name, a book's or a letter.
_OPEN_ENDED_MATTER = re.compile(r"also by |praise for |preface to |appendix \w{1,4}\b|copyright ©")
_LONGEST_NAME = 60
# A title that starts with one of these numbers gives a year, and no place in a count.
_YEARS = range(1400, 2200)
# Only a title with capitals throughout may be longer than the first of these.
_LONGEST_PLAIN_NAME = 70
_LONGEST_CAPITALISED_NAME = 160
# The same lines are read again after every edit.
_LINES_REMEMBERED = 8192
_ROW_OR_PAGE_HEAD = re.compile(r"\t|   |/ ?\d+$|^(?i:page) \d")

_SENTENCE_END = re.compile(r"[.,;:。，！][\"'”’»」)]*$|[!?…？][\"'”’»」]$")
_LONGER_WORD = re.compile(r"[^\W\d_][\w'’-]{3,}")
_LOWER_CASE_IN_TITLES = frozenset(("with", "from", "into", "over", "upon", "that", "which"))


def plain_title(line: str) -> str:
    """A line without the stars, dashes, tags and backslashes that dress it up."""
    title = line.strip(_EDGE_MARKS)
    while tagged := _IN_TAG.fullmatch(title):
        title = tagged[2].strip(_EDGE_MARKS)
    if title.endswith("}"):
        title = _ATTRIBUTES.sub("", title).strip(_EDGE_MARKS)
    if "\\" in title or "*" in title:
        title = _ESCAPE.sub("", title.replace("**", ""))
    return title


@lru_cache(maxsize=_LINES_REMEMBERED)
def read_title(line: str) -> TitleReading:
    title = plain_title(line)
    return _labelled(title) or _numbered(_bare_number(title)) or _named(title)


def reads_as_sentence(words: str) -> bool:
    """It is punctuated like one, and not capitalised like a title, as "The Spouter-Inn." is."""
    if not _SENTENCE_END.search(words):
        return False
    if not words.endswith(".") or not words[0].isalnum():
        return True
    if _telling_words(words):
        return not is_capitalised(words)
    return " " in words and words.split()[-1].islower()


def looks_like_title(words: str) -> bool:
    """Short, and without the punctuation of a sentence or of speech."""
    starts_well = words[:1].isalnum() and not words[0].islower()
    if not starts_well or len(words) > _LONGEST_CAPITALISED_NAME:
        return False
    ends_well = words[-1].isalnum() or words[-1] in ")?"
    if not ends_well or _ROW_OR_PAGE_HEAD.search(words):
        return False
    if words[-1] == "?" or len(words) > _LONGEST_PLAIN_NAME:
        return is_capitalised(words)
    return True


def is_capitalised(words: str) -> bool:
    """As an English title is: "The Spouter-Inn by the Quay"."""
    telling = _telling_words(words)
    return bool(telling) and all(word[0].isupper() for word in telling)


def same_title(one_title: str, other_title: str) -> bool:
    """Either may lack the number or the name that the other has, or write the number another way."""
    if squeezed(one_title) == squeezed(other_title):
        return True
    one = read_title(" ".join(one_title.split()))
    other = read_title(" ".join(other_title.split()))
    if one.name and other.name:
        return squeezed(one.name) == squeezed(other.name)
    is_part = {each.form is TitleForm.PART for each in (one, other)}
    return one.number is not None and one.number == other.number and len(is_part) == 1


def squeezed(words: str) -> str:
    """Only their letters and digits, in lower case."""
    return _NOT_A_LETTER.sub("", words).casefold()


def _telling_words(words: str) -> list[str]:
    """Those that have a capital in a title, and none in a sentence."""
    _, _, later = words.partition(" ")
    return [word for word in _LONGER_WORD.findall(later) if word not in _LOWER_CASE_IN_TITLES]


def _labelled(title: str) -> TitleReading | None:
    """A title that starts like "Chapter 7" or "第七章"."""
    if title.startswith(("[", "【")):
        title = title[1:].rstrip("]】")
    # Markdown wants a space after its #, which is often forgotten.
    title = title.lstrip("#")
    if han := _HAN_LABEL.match(title) or _KOREAN_LABEL.match(title):
        name = title[han.end() :].lstrip(" \t\u3000:：、.】")
        return TitleReading(_form_of(han), name, han_value(han["number"]), Notation.WORDS)
    label = _LABEL.match(title)
    if label is None:
        return None
    numeral = leading_numeral(_ARTICLE.sub("", title[label.end() :]))
    if numeral is None:
        return None
    rest = numeral.rest
    if clinging := _AFTER_NUMBER.match(rest):
        rest = rest[clinging.end() :]
        if rest[:1].isalpha():
            rest = " " + rest
    return _with_name(_form_of(label), numeral, rest)


def _bare_number(title: str) -> str:
    """7 for "(7)", "#7" or "§ 7". Any other title is given back."""
    dressed = _DRESSED_NUMBER.fullmatch(title)
    return dressed[1] or dressed[2] if dressed else title


def _numbered(title: str) -> TitleReading | None:
    """A title that starts with its number, like "III. The Letter" or "Erstes Kapitel"."""
    numeral = leading_numeral(title) or leading_numeral(_ARTICLE.sub("", title))
    if numeral is None:
        return None
    after = numeral.rest.lstrip(". ")
    label = _LABEL.match(after)
    if label and (after[label.end() :] == "" or _SEPARATOR.match(after, label.end())):
        return _with_name(_form_of(label), numeral, after[label.end() :])
    if _ARTICLE.match(title) or numeral.value in _YEARS:
        return None
    if numeral.rest in ("", ".", ":", ")"):
        return TitleReading(TitleForm.NUMBER, "", numeral.value, numeral.notation)
    # Without punctuation after it, "I" or "One" is just a word.
    if numeral.notation is Notation.DIGITS or _SEPARATOR.match(numeral.rest):
        return _with_name(TitleForm.NUMBERED, numeral, numeral.rest)
    return None


def _with_name(form: TitleForm, numeral: Numeral, rest: str) -> TitleReading | None:
    """None where a sentence goes on from the number: "Chapter one was dull"."""
    if separator := _SEPARATOR.match(rest):
        name = rest[separator.end() :]
    elif not rest or (rest[0].isspace() and not rest.lstrip()[0].islower()):
        name = rest
    else:
        return None
    return TitleReading(form, name.strip(), numeral.value, numeral.notation)


def _form_of(label: re.Match[str]) -> TitleForm:
    return TitleForm.CHAPTER if label["chapter"] else TitleForm.PART


def _named(title: str) -> TitleReading:
    first_part = _SEPARATOR.split(title, maxsplit=1)[0]
    if len(first_part) > _LONGEST_NAME:
        return TitleReading(TitleForm.NAME, title)
    name = first_part.lower() if first_part.isascii() else without_accents(first_part).replace("’", "'")
    if _OPEN_ENDED_MATTER.match(name):
        return TitleReading(TitleForm.MATTER, title)
    _, _, later = first_part.partition(" ")
    if _FORM_OF_NAME.get(name.partition(" ")[0]) is TitleForm.FRAME and not later[:1].islower():
        return TitleReading(TitleForm.FRAME, title)
    return TitleReading(_FORM_OF_NAME.get(name, TitleForm.NAME), title)
