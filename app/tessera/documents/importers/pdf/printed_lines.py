"""A PDF's lines, with their places and sizes, and its bookmarks. Only this module calls PDFium."""

import ctypes
import math
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from tessera.documents.importers.blocks import Block
from tessera.documents.importers.extraction import Extraction

_PDFIUM = threading.Lock()  # the library must never run on two threads at once
# PDFium joins a line that ends in a hyphen to the next, and leaves one of these between them.
_HYPHEN_MARKS = "\ufffe\x02"
_LINE = re.compile(f"[^\r\n{_HYPHEN_MARKS}]+[{_HYPHEN_MARKS}]?")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_NOTE_NUMBER = re.compile(r"(?<!\d)\d{1,3}(?!\d)|[*†‡]{1,3}")
_INITIAL = re.compile(r"[\"“‘'«¿¡]?[^\W\d_]")
_BOLD_NAME = re.compile(rb"(?i)bold|black|heavy|demi|cmbx")
_SMALLER = 0.9
DROP_CAP_SIZE = 1.7


@dataclass
class PrintedLine:
    """Places are in points, and heights count from the foot of the page."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    ends_in_space: bool = False
    # Where in the text there are small raised numbers.
    raised: list[tuple[int, int]] = field(default_factory=list)
    # What later steps find out: the number and level of its bookmark, and its footnotes.
    bookmark: tuple[int, int] | None = None
    notes: list[Block] = field(default_factory=list)


class Bookmark(NamedTuple):
    title: str
    # From 1.
    level: int
    page: int
    height: float


class _Glyph(NamedTuple):
    left: float
    right: float
    baseline: float
    size: float
    bold: bool


def read_pages(data: bytes, out: Extraction) -> tuple[list[list[PrintedLine]], list[Bookmark]]:
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise out.password_refusal() from error
            raise
        try:
            pages = []
            for number in range(len(document)):
                out.progress(number / len(document))
                page = document[number]
                pages.append(list(_PageText(page.get_textpage(), number).lines()))
                page.close()
            return pages, list(_bookmarks(document))
        finally:
            document.close()


def _bookmarks(document: Any) -> Iterator[Bookmark]:
    for bookmark in document.get_toc():
        destination = bookmark.get_dest()
        if destination is None or destination.get_index() is None:
            continue
        mode, view = destination.get_view()
        height = view[1] if mode == pdfium.PDFDEST_VIEW_XYZ and len(view) > 1 and view[1] else math.inf
        yield Bookmark(bookmark.get_title(), bookmark.level + 1, destination.get_index(), height)


class _PageText:
    """Asking about every glyph would take seconds for a book, so a few stand for each line."""

    def __init__(self, text_page: Any, number: int) -> None:
        self._page = text_page
        self._number = number
        self._text: str = text_page.get_text_range(errors="replace")
        # Where each character starts in UTF-16, by which PDFium counts.
        self._units: list[int] | range = range(len(self._text))
        if _ASTRAL.search(self._text):
            self._units = [0]
            for character in self._text:
                self._units.append(self._units[-1] + (2 if character > "\uffff" else 1))

    def lines(self) -> Iterator[PrintedLine]:
        for match in _LINE.finditer(self._text):
            words = match[0].strip()
            if not words:
                continue
            start = match.start() + match[0].index(words[0])
            end = start + len(words)
            initial = _INITIAL.match(words)
            rest = words[initial.end() :].lstrip() if initial else ""
            if initial and rest and self._is_drop_cap(start + initial.end() - 1, end - len(rest)):
                yield self._line(start, start + initial.end())
                start = end - len(rest)
            yield self._line(start, end)

    def _is_drop_cap(self, letter: int, following: int) -> bool:
        return self._size(self._index(letter)) > DROP_CAP_SIZE * self._size(self._index(following))

    def _line(self, start: int, end: int) -> PrintedLine:
        middle = (start + end) // 2
        while self._text[middle].isspace():
            middle += 1
        first, central, last = (self._glyph(place) for place in (start, middle, end - 1))
        usual = sorted((first, central, last), key=lambda glyph: glyph.size)[1]
        text = self._text[start:end]
        line = PrintedLine(
            text=text[:-1] + "-" if text[-1] in _HYPHEN_MARKS else text,
            page=self._number,
            left=min(first.left, last.left),
            right=max(first.right, last.right),
            baseline=usual.baseline,
            size=round(usual.size, 1),
            bold=first.bold and central.bold and last.bold,
            ends_in_space=self._text.startswith(" ", end),
        )
        for number in _NOTE_NUMBER.finditer(text):
            glyph = self._glyph(start + number.start())
            if glyph.size < line.size * _SMALLER and glyph.baseline > line.baseline + 1:
                line.raised.append(number.span())
        return line

    def _index(self, place: int) -> int:
        return int(pdfium.FPDFText_GetCharIndexFromTextIndex(self._page, self._units[place]))

    def _glyph(self, place: int) -> _Glyph:
        index = self._index(place)
        box = pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(self._page, index, box)
        x = ctypes.c_double()
        y = ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._page, index, x, y)
        name = ctypes.create_string_buffer(128)
        pdfium.FPDFText_GetFontInfo(self._page, index, name, len(name), None)
        return _Glyph(box.left, box.right, y.value, self._size(index), bool(_BOLD_NAME.search(name.value)))

    def _size(self, index: int) -> float:
        """Some programs set every font at size 1, and scale it."""
        matrix = pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(self._page, index, matrix)
        return float(abs(pdfium.FPDFText_GetFontSize(self._page, index)) * math.hypot(matrix.c, matrix.d))
