"""As much CSS as it takes to know what is hidden, and what looks like a title."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import tinycss2

from tessera.documents.importers.blocks import Font
from tessera.documents.importers.html.selectors import Lineage, names_of, specificity, wanted_by

Declarations = dict[str, str]

# The last so many, so that a huge sheet does not slow down every element.
_MOST_RULES_FOR_A_NAME = 200
_SCREEN = ("screen", "only screen", "all")
_BOLD_WEIGHTS = ("bold", "bolder", "600", "700", "800", "900")
_LENGTH = re.compile(r"(\d{0,4}\.?\d{1,9})(pt|px|em|rem|%)")
_POINTS_PER_UNIT = {"pt": 1, "px": 0.75, "rem": 12}
_NAMED_SIZES = {"x-small": 7.5, "small": 10, "medium": 12, "large": 13.5, "x-large": 18, "xx-large": 24}
_STEP = 1.2
_SIDES = ("top", "right", "bottom", "left")
_DRAWN = re.compile("solid|double|dotted|dashed")
_BOLD = {"font-weight": "bold"}
_ITALIC = {"font-style": "italic"}
_OF_BROWSER = {
    "b": _BOLD,
    "strong": _BOLD,
    "i": _ITALIC,
    "em": _ITALIC,
    "cite": _ITALIC,
    "big": {"font-size": "larger"},
    "center": {"text-align": "center"},
    "pre": {"white-space": "pre"},
    "textarea": {"white-space": "pre"},
}
_SIZES_OF_FONT_TAG = {"1": "x-small", "2": "small", "3": "medium", "4": "large", "5": "x-large"}
_SIZES_OF_FONT_TAG |= {"6": "xx-large", "7": "xx-large", "+1": "large", "+2": "x-large", "+3": "xx-large"}


class HtmlFormat(NamedTuple):
    """What an element passes on to those inside it."""

    font: Font = Font()
    centred: bool = False
    keeps_spaces: bool = False


class _StyleRule(NamedTuple):
    # Of two rules, the one with the higher rank holds.
    rank: tuple[int, ...]
    wanted: Lineage
    declarations: Declarations


class StyleSheets:
    """Rules for print are not used, nor those for a state such as :hover."""

    def __init__(self) -> None:
        # Each is kept under one of the names that it asks of its element.
        self._rules: defaultdict[str, deque[_StyleRule]] = defaultdict(
            lambda: deque(maxlen=_MOST_RULES_FOR_A_NAME)
        )
        self._rule_numbers = count()
        self._names_wanted: set[str] = set()
        self._added: set[str] = set()
        self._by_lineage: dict[Lineage, Declarations] = {}
        self._inline: dict[str, Declarations] = {}

    def add(self, sheet: str) -> None:
        if sheet in self._added:
            return
        self._added.add(sheet)
        self._by_lineage.clear()
        for selectors, declarations in _rules_for_screen(sheet):
            for wanted in filter(None, map(wanted_by, selectors.split(","))):
                rank = (*specificity(wanted), next(self._rule_numbers))
                # In order, an ID comes before a class, and a class before a tag.
                self._rules[min(wanted.own)].append(_StyleRule(rank, wanted, declarations))
                self._names_wanted |= wanted.own | wanted.around

    def lineage(self, tag: str, attributes: dict[str, str], parent: Lineage) -> Lineage:
        """Only the names that some rule asks for are kept, so that most elements are alike."""
        return parent.of_child(frozenset(names_of(tag, attributes) & self._names_wanted))

    def declarations(self, tag: str, attributes: dict[str, str], lineage: Lineage) -> Declarations:
        """From the least specific source to the most."""
        found = _OF_BROWSER.get(tag, {}) | _of_attributes(tag, attributes) | self._of_rules(lineage)
        if style := attributes.get("style"):
            if style not in self._inline:
                self._inline[style] = _declarations(style)
            found |= self._inline[style]
        return found

    def _of_rules(self, lineage: Lineage) -> Declarations:
        if lineage not in self._by_lineage:
            rules = [rule for name in lineage.own for rule in self._rules[name] if lineage.has(rule.wanted)]
            found: Declarations = {}
            for rule in sorted(rules, key=lambda rule: rule.rank):
                found |= rule.declarations
            self._by_lineage[lineage] = found
        return self._by_lineage[lineage]


def is_hidden(declarations: Declarations) -> bool:
    is_invisible = declarations.get("visibility") in ("hidden", "collapse")
    return declarations.get("display") == "none" or is_invisible or declarations.get("mso-hide") == "all"


def breaks_page(declarations: Declarations, side: str) -> bool:
    value = declarations.get(f"break-{side}") or declarations.get(f"page-break-{side}")
    return value in ("always", "page", "left", "right")


def draws_rule(declarations: Declarations) -> bool:
    """A line above or below, and no box."""
    drawn = {side for side in _SIDES if _DRAWN.search(declarations.get(f"border-{side}", ""))}
    return drawn in ({"top"}, {"bottom"})


def formatted(inherited: HtmlFormat, declarations: Declarations) -> HtmlFormat:
    font, centred, keeps_spaces = inherited
    if weight := declarations.get("font-weight"):
        font = font._replace(bold=weight in _BOLD_WEIGHTS)
    if slant := declarations.get("font-style"):
        font = font._replace(italic=slant in ("italic", "oblique"))
    if size := declarations.get("font-size"):
        font = font._replace(size=_points(size, font.size))
    if alignment := declarations.get("text-align"):
        centred = alignment == "center"
    if white_space := declarations.get("white-space"):
        keeps_spaces = white_space.startswith("pre")
    return HtmlFormat(font, centred, keeps_spaces)


def _declarations(source: object) -> Declarations:
    parsed = tinycss2.parse_blocks_contents(source, skip_comments=True, skip_whitespace=True)
    declarations = (each for each in parsed if each.type == "declaration")
    found = {each.lower_name: tinycss2.serialize(each.value).strip().lower() for each in declarations}
    return _of_font_shorthand(found.get("font", "")) | found


def _rules_for_screen(sheet: str) -> Iterator[tuple[str, Declarations]]:
    for outer in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        rules = [outer]
        is_media_rule = outer.type == "at-rule" and outer.lower_at_keyword == "media" and outer.content
        if is_media_rule and tinycss2.serialize(outer.prelude).strip().lower() in _SCREEN:
            rules = tinycss2.parse_rule_list(outer.content, skip_comments=True, skip_whitespace=True)
        for rule in rules:
            if rule.type == "qualified-rule":
                yield tinycss2.serialize(rule.prelude), _declarations(rule.content)


def _of_font_shorthand(font: str) -> Declarations:
    """Such as `bold 20px/1.2 serif`."""
    declarations: Declarations = {}
    for word in font.replace("/", " ").split():
        if word == "italic":
            declarations |= _ITALIC
        elif word in _BOLD_WEIGHTS:
            declarations |= _BOLD
        elif word in _NAMED_SIZES or _LENGTH.fullmatch(word):
            return declarations | {"font-size": word}
    return declarations


def _of_attributes(tag: str, attributes: dict[str, str]) -> Declarations:
    declarations = {}
    if "align" in attributes and tag != "table":
        declarations["text-align"] = attributes["align"].lower()
    if tag == "font" and attributes.get("size") in _SIZES_OF_FONT_TAG:
        declarations["font-size"] = _SIZES_OF_FONT_TAG[attributes["size"]]
    if "hidden" in attributes:
        declarations["display"] = "none"
    return declarations


def _points(size: str, inherited: float) -> float:
    if length := _LENGTH.fullmatch(size):
        units = _POINTS_PER_UNIT | {"em": inherited, "%": inherited / 100}
        return round(float(length[1]) * units[length[2]], 1)
    steps = {"larger": inherited * _STEP, "smaller": inherited / _STEP}
    return (_NAMED_SIZES | steps).get(size, inherited)
