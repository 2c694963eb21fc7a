"""The steps from a PDF's lines to its paragraphs."""

from tessera.documents.clean_ups import LIGATURES
from tessera.documents.importers.blocks import with_asides
from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.pdf.bookmarked import mark_bookmarked_lines
from tessera.documents.importers.pdf.footnotes import move_footnotes
from tessera.documents.importers.pdf.joining import LineJoiner
from tessera.documents.importers.pdf.measures import measures_of
from tessera.documents.importers.pdf.opening import read_pages
from tessera.documents.importers.pdf.page_parts import with_drop_caps_joined, with_fragments_joined
from tessera.documents.importers.pdf.paragraphs import paragraphs_of
from tessera.documents.importers.pdf.printed_lines import PrintedLine
from tessera.documents.importers.pdf.rows import mark_rows
from tessera.documents.importers.pdf.rules import add_scene_breaks
from tessera.documents.importers.pdf.running_heads import without_running_heads
from tessera.language import tr, tr_plural


def read_pdf(data: bytes, out: Extraction) -> None:
    printed, strokes, bookmarks = read_pages(data, out)
    _own_up(printed, out)
    usual = measures_of(printed)
    printed = [with_fragments_joined(page) for page in printed]
    mark_bookmarked_lines(printed, bookmarks)
    pages = without_running_heads(printed, usual)
    if sum(map(len, pages)) < sum(map(len, printed)):
        out.omit(Omission.PAGE_HEADS)
    joiner = LineJoiner([line for page in pages for line in page])
    pages = [with_drop_caps_joined(page, usual, joiner) for page in pages]
    move_footnotes(pages, usual, joiner)
    mark_rows(pages, usual)
    add_scene_breaks(pages, strokes, usual)
    for block in paragraphs_of(pages, usual, joiner):
        out.body.add(block)
    for block in with_asides(out.body.blocks):
        block.text = block.text.translate(LIGATURES).replace("\xad", "").replace("\uf0b7", "•")


def _own_up(pages: list[list[PrintedLine]], out: Extraction) -> None:
    blank = sum(not page for page in pages)
    if blank == len(pages):
        raise out.refusal(
            tr("{file} has no text: it seems to be scanned pictures. Run text recognition (OCR) on it first.")
        )
    out.remarks.leave_out(tr("pictures and layout"))
    if out.options.keep_emphasis:
        out.remarks.leave_out(tr("italics and bold, which a PDF does not mark"))
    if blank:
        what = tr_plural(
            "{blank} of {pages} pages, which has no text (blank or scanned)",
            "{blank} of {pages} pages, which have no text (blank or scanned)",
            blank,
        )
        out.remarks.leave_out(what.format(blank=blank, pages=len(pages)))
