"""One page's lines, from PDFium's characters."""

import ctypes
import math
import re
from collections.abc import Iterator
from statistics import median_low
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from tessera.documents.importers.pdf.printed_lines import COLUMN_GAP, DROP_CAP_SIZE, PrintedLine

# PDFium joins a line that ends in a hyphen to the next, and leaves one of these between them.
_HYPHEN_MARKS = "\ufffe\x02"
_LINE = re.compile(f"[^\r\n{_HYPHEN_MARKS}]+[{_HYPHEN_MARKS}]?")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_NOTE_NUMBER = re.compile(r"(?<!\d)\d{1,3}(?!\d)|[*†‡]{1,3}")
_INITIAL = re.compile(r"[\"“‘'«¿¡]?[^\W\d_]")
_BOLD_NAME = re.compile(rb"(?i)bold|black|heavy|demi|cmbx")
_SMALLER = 0.9
_EAST_ASIAN = "\u3000-\u30ff\u3400-\u9fff\uac00-\ud7a3\uff00-\uffef"
_FULL_WIDTH = re.compile(f"[{_EAST_ASIAN}]")
_SPACE_BETWEEN_SCRIPTS = re.compile(
    f"(?<=[{_EAST_ASIAN}]) (?=[0-9A-Za-z])|(?<=[0-9A-Za-z]) (?=[{_EAST_ASIAN}])"
)
_SPACE_BETWEEN_KOREAN_WORDS = re.compile("(?<=[\uac00-\ud7a3]) (?=[\uac00-\ud7a3])")
_SPACES = re.compile(" +")
# In the size of the type: no font's letters are wider than this on average.
_WIDEST_LETTERS = 0.6


class _Glyph(NamedTuple):
    left: float
    right: float
    baseline: float
    size: float
    bold: bool


class PageText:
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
        self._drop_invented_spaces()

    def lines(self) -> list[PrintedLine]:
        lines = {start: self._line(start, end) for start, end in self._spans()}
        letter = median_low([_letter_width(line) for line in lines.values()] or [0])
        for start, line in lines.items():
            expected_width = min(letter, _WIDEST_LETTERS) * _half_widths(line.text) * line.size
            if line.right - line.left > expected_width + line.size:
                line.text = self._with_tabs(line, start)
        return list(lines.values())

    def _drop_invented_spaces(self) -> None:
        """Word processors leave a little room between 年 and 1851, which PDFium takes for a space."""
        korean_space = _SPACE_BETWEEN_KOREAN_WORDS.search(self._text)
        if korean_space and self._is_invented(korean_space.start()):
            return  # this file holds no spaces at all, so the true ones cannot be told
        spaces = (space.start() for space in _SPACE_BETWEEN_SCRIPTS.finditer(self._text))
        invented = {place for place in spaces if self._is_invented(place) and self._is_narrow(place)}
        if invented:
            kept = [place for place in range(len(self._text)) if place not in invented]
            self._units = [self._units[place] for place in kept]
            self._text = "".join(self._text[place] for place in kept)

    def _is_invented(self, place: int) -> bool:
        return bool(pdfium.FPDFText_IsGenerated(self._page, self._index(place)) == 1)

    def _is_narrow(self, space: int) -> bool:
        return self._gap(space - 1, space + 1) < self._size(self._index(space - 1)) / 2

    def _with_tabs(self, line: PrintedLine, start: int) -> str:
        """The text keeps its length, so that its raised numbers keep their places."""
        characters = list(line.text)
        for space in _SPACES.finditer(line.text):
            if self._gap(start + space.start() - 1, start + space.end()) > COLUMN_GAP * line.size:
                characters[space.start()] = "\t"
        return "".join(characters)

    def _gap(self, before: int, after: int) -> float:
        return float(self._box(self._index(after)).left - self._box(self._index(before)).right)

    def _spans(self) -> Iterator[tuple[int, int]]:
        """Where each line starts and ends. A drop cap is a line of its own."""
        for match in _LINE.finditer(self._text):
            words = match[0].strip()
            if not words:
                continue
            start = match.start() + match[0].index(words[0])
            end = start + len(words)
            initial = _INITIAL.match(words)
            rest = words[initial.end() :].lstrip() if initial else ""
            if initial and rest and self._is_drop_cap(start + initial.end() - 1, end - len(rest)):
                yield start, start + initial.end()
                start = end - len(rest)
            yield start, end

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
        box = self._box(index)
        x = ctypes.c_double()
        y = ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._page, index, x, y)
        name = ctypes.create_string_buffer(128)
        pdfium.FPDFText_GetFontInfo(self._page, index, name, len(name), None)
        return _Glyph(box.left, box.right, y.value, self._size(index), bool(_BOLD_NAME.search(name.value)))

    def _box(self, index: int) -> Any:
        box = pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(self._page, index, box)
        return box

    def _size(self, index: int) -> float:
        """Some programs set every font at size 1, and scale it."""
        matrix = pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(self._page, index, matrix)
        return float(abs(pdfium.FPDFText_GetFontSize(self._page, index)) * math.hypot(matrix.c, matrix.d))


def _letter_width(line: PrintedLine) -> float:
    """In the size of its type."""
    return (line.right - line.left) / _half_widths(line.text) / max(line.size, 1)


def _half_widths(text: str) -> int:
    return len(text) + len(_FULL_WIDTH.findall(text))
