"""PDF. It stores lines, not paragraphs, so those are put together again from the lines' lengths."""

import re
import threading
from collections import defaultdict
from typing import Any, BinaryIO

import pypdfium2

from tessera.documents.clean_ups import LIGATURES
from tessera.documents.importers.extraction import Extraction
from tessera.documents.outline import is_chapter_line
from tessera.language import tr, tr_plural

_PDFIUM = threading.Lock()  # the library must never run on two threads at once
_LINE_END_HYPHEN = re.compile(r"[\ufffe\x02\xad]\s*|(?<=[^\W\d_])-\r?\n(?=[a-zà-ÿ])")


def read_pdf(stream: BinaryIO, out: Extraction) -> None:
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(stream.read())
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise out.password_refusal() from error
            raise
        try:
            headings = _bookmarks(document)
            pages = []
            for number in range(len(document)):
                out.progress(number / len(document))
                page = document[number]
                pages.append(page.get_textpage().get_text_range())
                page.close()
        finally:
            document.close()
    blank = sum(not page.strip() for page in pages)
    if blank == len(pages):
        raise out.refusal(
            tr("{file} has no text: it seems to be scanned pictures. Run text recognition (OCR) on it first.")
        )
    out.omit(tr("pictures and layout"))
    if blank:
        what = tr_plural(
            "{blank} of {pages} pages, which has no text (blank or scanned)",
            "{blank} of {pages} pages, which have no text (blank or scanned)",
            blank,
        )
        out.omit(what.format(blank=blank, pages=len(pages)))
    _reflow(
        [_LINE_END_HYPHEN.sub("", page).translate(LIGATURES).splitlines() for page in pages], headings, out
    )


def _bookmarks(document: Any) -> dict[int, dict[str, int]]:
    """For each page, the level of each bookmark's title."""
    found: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for bookmark in document.get_toc():
        if destination := bookmark.get_dest():
            found[destination.get_index()]["".join(bookmark.get_title().split())] = bookmark.level + 1
    return found


def _reflow(pages: list[list[str]], headings: dict[int, dict[str, int]], out: Extraction) -> None:
    lengths = sorted(len(line) for lines in pages for line in lines)
    full = lengths[len(lengths) * 3 // 4] if lengths else 0
    paragraph = ""
    for number, lines in enumerate(pages):
        for line in map(str.strip, lines):
            level = headings[number].get("".join(line.split()), 0)
            if level or is_chapter_line(line):
                out.add(paragraph)
                out.add(line, level)
                paragraph = ""
                continue
            unspaced = paragraph[-1:] >= "\u3000" and line[:1] >= "\u3000"
            paragraph += line if unspaced or not paragraph else " " + line
            if len(line) < full * (0.9 if line.endswith(tuple('.!?:"”’。')) else 0.6):
                out.add(paragraph)
                paragraph = ""
    out.add(paragraph)
