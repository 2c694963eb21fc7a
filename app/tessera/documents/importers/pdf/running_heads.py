"""Running heads and page numbers: what comes again at one height at the edge of many pages."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tessera.documents.importers.pdf.footnotes import note_lines
from tessera.documents.importers.pdf.measures import Measures, is_larger, same_row
from tessera.documents.importers.pdf.printed_lines import PrintedLine
from tessera.documents.structure.lines import is_scene_break
from tessera.documents.structure.titles import TitleForm, read_title, reads_as_sentence

_ROWS_AT_EACH_EDGE = 2
_PAGE_NUMBER = re.compile(
    r"(?i)[-–—\[( ]*(?:page )?(?:\d{1,4}|[ivxl]{1,7})(?: ?(?:of|/) ?\d{1,4})?[-–—\]) ]*"
)
_NUMBER = re.compile(r"\d{1,4}")
_MOST_NUMBERS = 4
_MOST_AT_EDGES = 16
# A line this many pitches from the next stands apart from it.
_APART = 1.5


def without_running_heads(pages: list[list[PrintedLine]], usual: Measures) -> list[list[PrintedLine]]:
    bands = defaultdict(list)
    dropped = set()
    for page in pages:
        notes = set(map(id, note_lines(page)))
        for line in _at_edges(page):
            if id(line) not in notes and _could_be_head(line, page, usual):
                bands[round(line.baseline / 2), line.size].append(line)
        foot = min(page, key=lambda line: line.baseline, default=None)
        if foot and len(page) > 1 and _PAGE_NUMBER.fullmatch(foot.text) and _stands_apart(foot, page, usual):
            dropped.add(id(foot))
    for band in bands.values():
        # A short chapter's own head may come only once, but it shares its band with those that repeat.
        repeating = _repeating(band)
        if 2 * len(repeating) >= len(band):
            dropped.update(map(id, repeating))
            dropped.update(id(line) for line in band if _stands_apart(line, pages[line.page], usual))
    return [[line for line in page if id(line) not in dropped] for page in pages]


def _at_edges(page: list[PrintedLine]) -> list[PrintedLine]:
    heights = sorted({round(line.baseline) for line in page})
    edges = {*heights[:_ROWS_AT_EACH_EDGE], *heights[-_ROWS_AT_EACH_EDGE:]}
    return [line for line in page if round(line.baseline) in edges][:_MOST_AT_EDGES]


def _could_be_head(line: PrintedLine, page: list[PrintedLine], usual: Measures) -> bool:
    if line.bookmark or is_scene_break(line.text):
        return False
    if is_larger(usual.size, line.size):
        return True
    # Word's heads are in the document's default size, which can be a little more than the story's.
    if line.size > usual.size * 1.25 or reads_as_sentence(line.text):
        return False
    is_off_margin = line.left > min(each.left for each in page) + 4 * line.size
    return (
        is_larger(line.size, usual.size)
        or is_off_margin
        or line.text.isupper()
        or _stands_apart(line, page, usual)
    )


def _stands_apart(line: PrintedLine, page: list[PrintedLine], usual: Measures) -> bool:
    others = (each for each in page if not same_row(each, line))
    return all(abs(each.baseline - line.baseline) > usual.pitch * _APART for each in others)


def _repeating(band: list[PrintedLine]) -> list[PrintedLine]:
    """The lines of a band that come again on another page."""
    pages = defaultdict(set)
    for line in band:
        for pattern in _patterns(line):
            pages[pattern].add(line.page)
    return [line for line in band if any(len(pages[pattern]) > 1 for pattern in _patterns(line))]


def _patterns(line: PrintedLine) -> Iterator[tuple[str, int | None]]:
    """Its words, and its words with one number taken as the page's."""
    yield line.text, None
    reading = read_title(line.text)
    for number in list(_NUMBER.finditer(line.text))[-_MOST_NUMBERS:]:
        is_chapters_own = reading.form is TitleForm.CHAPTER and int(number[0]) == reading.number
        if not is_chapters_own:
            yield _NUMBER.sub("", line.text).strip(), int(number[0]) - line.page
