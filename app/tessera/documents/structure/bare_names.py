"""Titles that have no number: lines that are set alike, and that each open a stretch of prose."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from tessera.documents.structure.lines import (
    TextLine,
    has_prose,
    interrupts_sentence,
    is_blank,
    line_above,
    line_below,
    words_after,
    words_before,
)
from tessera.documents.structure.listings import FEWEST_RUNNING_HEADS, table_cells
from tessera.documents.structure.numerals import Notation
from tessera.documents.structure.sections import Heading
from tessera.documents.structure.spread import are_spread, divide_the_whole
from tessera.documents.structure.titles import (
    TitleForm,
    looks_like_title,
    plain_title,
    read_title,
    reads_as_sentence,
)

_BOLD = re.compile(r"(\*\*|__)[^*_]+\1|<([hH][1-6])[ >].+</\2>")
_PAGE_NUMBER = re.compile(r"^\d{1,4} +| +\d{1,4}$")
# In characters.
_LONGEST_TITLE_PAGE = 1000
# A name and the line under it, such as a place and a date. More lines in a row are a list or verse.
_MOST_TITLE_LINES = 2
# The titles with the plainer sign are taken, unless others are this many times more.
_MANY_TIMES = 5


def bare_names(text: str, lines: list[TextLine]) -> list[Heading]:
    bold = _opening_prose(text, [line for line in lines if _is_bold_title(line.text)])
    if are_spread(text, bold):
        return bold
    cells = table_cells(lines)
    outside_tables = (line for line in lines if line not in cells)
    names = [line for line in outside_tables if _could_be_name(line.text)]
    best: list[Heading] = []
    for alike in _set_alike(text, names):
        titles = _opening_prose(text, alike)
        if len(titles) > len(best) * _MANY_TIMES and divide_the_whole(text, titles):
            best = titles
    return best


def _could_be_name(line: str) -> bool:
    """Older books put a stop after a title in capitals."""
    words = line.removesuffix(".") if line.isupper() else line
    return looks_like_title(words) and _is_name(line)


def _is_name(line: str) -> bool:
    """A name may start with a number, as "Seven" and "3 May 1851" do. A list's item has a stop after it."""
    reading = read_title(line)
    if reading.form is TitleForm.NUMBER:
        return reading.notation is Notation.WORDS and plain_title(line)[-1].isalpha()
    if reading.form is TitleForm.NUMBERED:
        return plain_title(line).split()[0].isdecimal()
    return reading.form is TitleForm.NAME


def _is_bold_title(line: str) -> bool:
    return bool(_BOLD.fullmatch(line)) and _is_name(line) and not reads_as_sentence(plain_title(line))


def _set_alike(text: str, names: list[TextLine]) -> Iterator[list[TextLine]]:
    """From the plainest sign of a title to none at all."""
    # A year has no capitals, but belongs with the names that have.
    capitals = [line for line in names if line.text == line.text.upper()]
    # Among titles without stops, a line that has one is a shout.
    if 2 * sum(line.text.endswith(".") for line in capitals) <= len(capitals):
        capitals = [line for line in capitals if not line.text.endswith(".")]
    if 2 * sum(line.text.isupper() for line in capitals) > len(capitals):
        yield capitals
    names = [line for line in names if not line.text.endswith(".")]
    under_gap = [line for line in names if not line_above(text, line.start)]
    yield [line for line in under_gap if not line_above(text, max(0, line.start - 1))]
    yield [line for line in under_gap if not line_below(text, line.end)]
    yield names


def _opening_prose(text: str, alike: list[TextLine]) -> list[Heading]:
    runs = _runs(text, _without_running_heads(text, _without_numbered_heads(alike)))
    have_second_lines = 2 * sum(len(run) == _MOST_TITLE_LINES for run in runs[1:]) >= len(runs)
    ends = [run[0].start for run in runs[1:]] + [len(text)]
    headings = []
    for run, end in zip(runs, ends, strict=False):
        if _is_front_matter(run, runs[0]):
            run = run[-_MOST_TITLE_LINES:] if have_second_lines else run[-1:]
        if len(run) > _MOST_TITLE_LINES or not _stands_apart(text, run):
            continue
        line = run[0]
        if has_prose(text, run[-1].end, end):
            headings.append(Heading(plain_title(line.text), read_title(line.text), line.start, line.end))
    return headings


def _runs(text: str, lines: list[TextLine]) -> list[list[TextLine]]:
    """Those that have no text between them."""
    runs: list[list[TextLine]] = []
    for line in lines:
        if runs and is_blank(text, runs[-1][-1].end, line.start):
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _is_front_matter(run: list[TextLine], first_run: list[TextLine]) -> bool:
    """A title page or the contents, which the first chapter's name follows directly."""
    is_listed = len(run) > _MOST_TITLE_LINES and any(line.text.startswith(run[-1].text) for line in run[:-1])
    return is_listed or (run is first_run and run[0].start < _LONGEST_TITLE_PAGE)


def _stands_apart(text: str, run: list[TextLine]) -> bool:
    """It starts no sentence, and is not the name under "Yours,"."""
    runs_on = words_after(text, run[-1].end)[:1].islower()
    is_introduced = words_before(text, run[0].start).endswith((",", ":"))
    return not runs_on and not is_introduced


def _without_numbered_heads(lines: list[TextLine]) -> list[TextLine]:
    """Such as "12 THE SALT YEAR". Dates have their month in common too, but end in the year."""
    numbered = [line for line in lines if line.text[0].isdecimal() and not line.text[-1].isdecimal()]
    times = Counter(map(_without_page_number, numbered))
    heads = {line for line in numbered if times[_without_page_number(line)] >= FEWEST_RUNNING_HEADS}
    return [line for line in lines if line not in heads]


def _without_running_heads(text: str, lines: list[TextLine]) -> list[TextLine]:
    """A chapter's name at the head of its pages counts once, and the book's not at all."""
    kept = []
    long_runs: Counter[str] = Counter()
    for words, alike in groupby(lines, key=lambda line: line.text):
        run = list(alike)
        if len(run) >= FEWEST_RUNNING_HEADS:
            long_runs[words] += 1
            run = run[:1]
        kept += run
    interrupting = Counter(
        _without_page_number(line) for line in lines if interrupts_sentence(text, line.start, line.end)
    )
    return [
        line for line in kept if long_runs[line.text] < 2 and interrupting[_without_page_number(line)] < 2
    ]


def _without_page_number(line: TextLine) -> str:
    return _PAGE_NUMBER.sub("", line.text)
