"""Finding the lines that a PDF's bookmarks name."""

from tessera.documents.importers.bookmarks import is_bare_label, is_made_up
from tessera.documents.importers.pdf.printed_lines import Bookmark, PrintedLine
from tessera.documents.structure.titles import read_title, same_title, squeezed

_MOST_TITLE_LINES = 5
# A title is among this many lines from where its bookmark points, if that is said.
_LINES_SEARCHED = 80
# No real page has more. The search stops there, or many bookmarks on one page would take squared time.
_MOST_LINES_ON_PAGE = 300


def mark_bookmarked_lines(pages: list[list[PrintedLine]], bookmarks: list[Bookmark]) -> None:
    """A title that is not printed, or is a picture, is added as a line."""
    titled = [each for each in bookmarks if not is_made_up(each.title) and 0 <= each.page < len(pages)]
    for number, bookmark in enumerate(titled):
        page = pages[bookmark.page]
        lines = _printed_title(page[:_LINES_SEARCHED], bookmark)
        if not lines and len(titled) > 1 and page:
            lines = [_add_line(page, bookmark)]
        for line in lines:
            line.bookmark = (number, bookmark.level)


def _printed_title(page: list[PrintedLine], bookmark: Bookmark) -> list[PrintedLine]:
    """Of several that match, the largest, then the nearest: another may be the running head."""
    letters = squeezed(bookmark.title)
    found = []
    for first, line in enumerate(page):
        if line.bookmark or (squeezed(line.text)[-3:] not in letters and not is_bare_label(line.text)):
            continue
        if lines := _title_from(page[first : first + _MOST_TITLE_LINES], bookmark.title):
            if first > 0 and _is_label_over(page[first - 1], line):
                lines.insert(0, page[first - 1])
            found.append(lines)

    def merit(lines: list[PrintedLine]) -> tuple[float, bool, int]:
        return max(line.size for line in lines), lines[-1].baseline <= bookmark.height, len(lines)

    return max(found, key=merit, default=[])


def _title_from(lines: list[PrintedLine], title: str) -> list[PrintedLine]:
    """As many of the first lines as make up the title, or none."""
    for count in range(len(lines), 0, -1):
        printed = " ".join(line.text for line in lines[:count])
        # "Part One" is the same title as "Part One" with any words after it, even the story's.
        may_wrap = count == 1 or read_title(title).name or squeezed(printed) == squeezed(title)
        if may_wrap and same_title(title, printed):
            return lines[:count]
    return []


def _is_label_over(above: PrintedLine, title: PrintedLine) -> bool:
    """A bare number in small type is the page's."""
    is_near = 0 < above.baseline - title.baseline < 4 * title.size
    is_page_number = above.text.isdecimal() and above.size < title.size
    return is_near and not above.bookmark and is_bare_label(above.text) and not is_page_number


def _add_line(page: list[PrintedLine], bookmark: Bookmark) -> PrintedLine:
    lines = enumerate(page[:_MOST_LINES_ON_PAGE])
    below = (place for place, line in lines if line.baseline <= bookmark.height and not line.bookmark)
    place = next(below, len(page))
    model = page[min(place, len(page) - 1)]
    line = PrintedLine(
        bookmark.title.strip(), model.page, model.left, model.right, model.baseline, model.size
    )
    page.insert(place, line)
    return line
