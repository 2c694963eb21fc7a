"""The tables at the head of an RTF file: each font's code page, and what each style means."""

import codecs
from collections.abc import Iterable

from tessera.documents.importers.blocks import Role
from tessera.documents.importers.paragraph_styles import NamedRole, role_of_outline_level, role_of_style
from tessera.documents.importers.rtf.tokens import CLOSE, OPEN, TEXT, RtfToken

# In place of a code page, for a font of signs.
SYMBOLS = "symbols"
DOCUMENT_CODE_PAGES = {"ansi": "cp1252", "mac": "mac-roman", "pc": "cp437", "pca": "cp850"}

_WESTERN = 0
_CHARACTER_SETS = {
    2: SYMBOLS,
    77: "mac-roman",
    78: "cp932",
    79: "cp949",
    80: "gb18030",
    81: "cp950",
    85: "mac-greek",
    86: "mac-turkish",
    88: "mac-latin2",
    89: "mac-cyrillic",
    128: "cp932",
    129: "cp949",
    130: "johab",
    134: "gb18030",
    136: "cp950",
    161: "cp1253",
    162: "cp1254",
    163: "cp1258",
    177: "cp1255",
    178: "cp1256",
    186: "cp1257",
    204: "cp1251",
    222: "cp874",
    238: "cp1250",
    254: "cp437",
    255: "cp850",
}
_CODE_PAGES = {
    936: "gb18030",
    10000: "mac-roman",
    10001: "cp932",
    10006: "mac-greek",
    10007: "mac-cyrillic",
    10029: "mac-latin2",
    10079: "mac-iceland",
    10081: "mac-turkish",
    20866: "koi8-r",
    28591: "latin-1",
    28592: "iso8859-2",
    65001: "utf-8",
}


def code_page(number: int | None) -> str | None:
    """Python's name for one of Windows's code pages, if it has it."""
    try:
        return _CODE_PAGES.get(number or 0) or codecs.lookup(f"cp{number}").name
    except LookupError:
        return None


def font_code_pages(table: Iterable[RtfToken], of_document: str) -> dict[int | None, str]:
    """By the font's number. Those that are not listed use the document's."""
    pages = {}
    western = []
    font = None
    for word, value, _ in table:
        if word == "f":
            font = value
        elif word == "fcharset" and value == _WESTERN:
            western.append(font)
        elif word == "fcharset" and value in _CHARACTER_SETS:
            pages[font] = _CHARACTER_SETS[value]
        elif word == "cpg" and (page := code_page(value)):
            pages[font] = page
    # Simple programs call every font Western. It is meant only beside a font in the document's own page.
    if of_document in pages.values():
        return dict.fromkeys(western, "cp1252") | pages
    return pages


def style_roles(stylesheet: Iterable[RtfToken]) -> dict[int | None, NamedRole]:
    """By the style's number."""
    roles: dict[int | None, NamedRole] = {}
    parents = {}
    for words, name in _styles(stylesheet):
        number = words.get("s")
        level = words.get("outlinelevel")
        role = role_of_style(name) or (None if level is None else role_of_outline_level(level))
        if number is not None and role:
            roles[number] = role
        elif number is not None:
            parents[number] = words.get("sbasedon")
    for number, parent in parents.items():
        if parent in roles and roles[parent].role is Role.HEADING:
            roles[number] = roles[parent]
    return roles


def _styles(stylesheet: Iterable[RtfToken]) -> Iterable[tuple[dict[str, int | None], str]]:
    """Each style's control words and its name."""
    words: dict[str, int | None] = {}
    name = b""
    depth = 0
    for word, value, data in stylesheet:
        depth += (word == OPEN) - (word == CLOSE)
        if word == CLOSE and not depth:
            yield words, name.decode("latin-1").strip("; ")
            words = {}
            name = b""
        elif word == TEXT and depth == 1:
            name = (name + data)[:200]
        else:
            words[word] = value
