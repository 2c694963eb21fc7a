"""Rules that are drawn between two paragraphs, as scene breaks."""

from collections import Counter
from itertools import pairwise

from tessera.documents.importers.blocks import Role, scene_break
from tessera.documents.importers.pdf.measures import Measures, is_larger
from tessera.documents.importers.pdf.printed_lines import PrintedLine, Stroke

# In points.
_THICKEST = 4
_SHORTEST = 20
# In the size of the type: an underline is nearer than this to its baseline.
_UNDERLINE = 0.35
# A rule at one height on more than this share of the pages belongs to their heads or feet.
_MOST_AT_ONE_HEIGHT = 0.2


def add_scene_breaks(pages: list[list[PrintedLine]], strokes: list[list[Stroke]], usual: Measures) -> None:
    """The pages have lost their heads and footnotes, whose rules therefore lie between no two lines."""
    rules = [_free_rules(drawn) for drawn in strokes]
    widths = set()
    for page, on_page in zip(pages, rules, strict=True):
        widths |= _add_between_lines(page, on_page, usual)
    # A break may also fall at the top or the foot of a page. There it must look like the others.
    heights = Counter(round(rule.top) for on_page in rules for rule in on_page)
    most = max(1, len(pages) * _MOST_AT_ONE_HEIGHT)
    for page, on_page in zip(pages, rules, strict=True):
        for rule in on_page:
            if page and _width(rule) in widths and heights[round(rule.top)] <= most:
                _add_at_edge(page, rule, usual)


def _free_rules(strokes: list[Stroke]) -> list[Stroke]:
    """Level lines that are no side of a box or a table."""
    uprights = [each for each in strokes if each.top - each.bottom > _THICKEST >= _width(each)]
    level = [each for each in strokes if each.top - each.bottom <= _THICKEST and _width(each) >= _SHORTEST]
    return [rule for rule in level if not any(_meet(rule, upright) for upright in uprights)]


def _meet(rule: Stroke, upright: Stroke) -> bool:
    return upright.bottom - _THICKEST <= rule.top <= upright.top + _THICKEST


def _width(stroke: Stroke) -> int:
    return round(stroke.right - stroke.left)


def _add_between_lines(page: list[PrintedLine], rules: list[Stroke], usual: Measures) -> set[int]:
    """Gives the widths of the rules that were breaks."""
    widths = set()
    lines = page[:1]
    for above, below in pairwise(page):
        rule = next((rule for rule in rules if _lies_between(rule, above, below)), None)
        if rule and _ends_scene(above, usual) and _is_text(below, usual):
            widths.add(_width(rule))
            lines.append(_break_at(rule, above))
        lines.append(below)
    page[:] = lines
    return widths


def _add_at_edge(page: list[PrintedLine], rule: Stroke, usual: Measures) -> None:
    first = page[0]
    last = page[-1]
    if _is_over(rule, first) and _is_text(first, usual):
        page.insert(0, _break_at(rule, first))
    elif _is_under(rule, last) and _ends_scene(last, usual):
        page.append(_break_at(rule, last))


def _lies_between(rule: Stroke, above: PrintedLine, below: PrintedLine) -> bool:
    return _is_under(rule, above) and _is_over(rule, below)


def _is_under(rule: Stroke, line: PrintedLine) -> bool:
    return rule.top < line.baseline - _UNDERLINE * line.size


def _is_over(rule: Stroke, line: PrintedLine) -> bool:
    return rule.bottom > line.baseline + line.size / 2


def _ends_scene(line: PrintedLine, usual: Measures) -> bool:
    return _is_text(line, usual) and (line.ends_sentence or line.text.endswith((",", ";")))


def _is_text(line: PrintedLine, usual: Measures) -> bool:
    """A rule beside a title or a row is part of it."""
    return line.role is Role.BODY and not line.bookmark and not is_larger(line.size, usual.size)


def _break_at(rule: Stroke, beside: PrintedLine) -> PrintedLine:
    return PrintedLine(
        text=scene_break().text,
        page=beside.page,
        left=beside.left,
        right=beside.right,
        baseline=rule.top,
        size=beside.size,
        role=Role.SCENE_BREAK,
    )
