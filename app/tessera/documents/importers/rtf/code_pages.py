"""Which code page the bytes of each font are in."""

import codecs
from collections.abc import Iterable

from tessera.documents.importers.extraction import Extraction
from tessera.documents.importers.rtf.tokens import RtfToken
from tessera.language import tr

# In place of a code page, for a font of signs.
SYMBOLS = "symbols"
_DOCUMENT_CODE_PAGES = {"ansi": "cp1252", "mac": "mac-roman", "pc": "cp437", "pca": "cp850"}
CODE_PAGE_WORDS = frozenset(("ansicpg", "deff", "cocoartf", *_DOCUMENT_CODE_PAGES))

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


class CodePages:
    def __init__(self, out: Extraction) -> None:
        self._out = out
        self.of_document = "cp1252"
        self._of_fonts: dict[int | None, str] = {}
        self._default_font: int | None = None
        self._is_from_a_mac = False

    def of_font(self, number: int | None) -> str:
        """None stands for the document's default font."""
        return self._of_fonts.get(self._default_font if number is None else number, self.of_document)

    def set(self, word: str, value: int | None) -> None:
        """For one of `CODE_PAGE_WORDS`."""
        if word in _DOCUMENT_CODE_PAGES:
            self.of_document = _DOCUMENT_CODE_PAGES[word]
        elif word == "deff":
            self._default_font = value
        elif word == "cocoartf":
            self._is_from_a_mac = True
        elif page := _codec_for(value):
            self.of_document = page
        elif value:
            self._out.remarks.leave_out(tr("the letters of code page {number}").format(number=value))

    def read_fonts(self, table: Iterable[RtfToken]) -> None:
        western = []
        font = None
        for word, value, _ in table:
            if word == "f":
                font = value
            elif word == "fcharset" and value == _WESTERN:
                western.append(font)
            elif word == "fcharset" and value in _CHARACTER_SETS:
                self._of_fonts[font] = _CHARACTER_SETS[value]
            elif word == "cpg" and (page := _codec_for(value)):
                self._of_fonts[font] = page
        # Simple programs call every font Western. It is meant by a Mac's text system, and beside a font
        # in the document's own page.
        if self._is_from_a_mac or self.of_document in self._of_fonts.values():
            for font in western:
                self._of_fonts.setdefault(font, "cp1252")


def _codec_for(number: int | None) -> str | None:
    """Python's name for one of Windows's code pages, if it has it."""
    try:
        return _CODE_PAGES.get(number or 0) or codecs.lookup(f"cp{number}").name
    except LookupError:
        return None
