"""As much CSS as it takes to know what is hidden, and what looks like a title."""

import re
from typing import NamedTuple

import tinycss2

from tessera.documents.importers.blocks import Font

Declarations = dict[str, str]

_SIMPLE_SELECTOR = re.compile(r"[\w-]*(?:[.#][\w-]+)?")
_LENGTH = re.compile(r"(\d{0,4}\.?\d{1,9})(pt|px|em|rem|%)")
_POINTS_PER_UNIT = {"pt": 1, "px": 0.75, "rem": 12}
_NAMED_SIZES = {"x-small": 7.5, "small": 10, "medium": 12, "large": 13.5, "x-large": 18, "xx-large": 24}
_STEP = 1.2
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


class StyleSheets:
    """Only the rules for a tag, a class or an ID are used, and none that depends on the medium."""

    def __init__(self) -> None:
        self._rules: dict[str, Declarations] = {}
        self._added: set[str] = set()
        self._inline: dict[str, Declarations] = {}

    def add(self, sheet: str) -> None:
        if sheet in self._added:
            return
        self._added.add(sheet)
        for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule":
                declarations = _declarations(rule.content)
                for selector in map(str.strip, tinycss2.serialize(rule.prelude).split(",")):
                    if _SIMPLE_SELECTOR.fullmatch(selector):
                        self._rules.setdefault(_with_lower_case_tag(selector), {}).update(declarations)

    def declarations(self, tag: str, attributes: dict[str, str]) -> Declarations:
        """From the least specific source to the most."""
        found = _OF_BROWSER.get(tag, {}) | _of_attributes(tag, attributes) | self._rules.get(tag, {})
        classes = attributes.get("class", "").split()
        selectors = [f"{prefix}.{name}" for prefix in ("", tag) for name in classes]
        if "id" in attributes:
            selectors += [f"#{attributes['id']}", f"{tag}#{attributes['id']}"]
        for selector in selectors:
            found |= self._rules.get(selector, {})
        if style := attributes.get("style"):
            if style not in self._inline:
                self._inline[style] = _declarations(style)
            found |= self._inline[style]
        return found


def is_hidden(declarations: Declarations) -> bool:
    is_invisible = declarations.get("visibility") in ("hidden", "collapse")
    return declarations.get("display") == "none" or is_invisible or declarations.get("mso-hide") == "all"


def breaks_page(declarations: Declarations, side: str) -> bool:
    value = declarations.get(f"break-{side}") or declarations.get(f"page-break-{side}")
    return value in ("always", "page", "left", "right")


def formatted(inherited: HtmlFormat, declarations: Declarations) -> HtmlFormat:
    font, centred, keeps_spaces = inherited
    if weight := declarations.get("font-weight"):
        font = font._replace(bold=weight in ("bold", "bolder", "600", "700", "800", "900"))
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
    return {each.lower_name: tinycss2.serialize(each.value).strip().lower() for each in declarations}


def _with_lower_case_tag(selector: str) -> str:
    return re.sub(r"^\w+", lambda tag: tag[0].lower(), selector)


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
