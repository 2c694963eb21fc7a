"""OpenDocument's styles: those of paragraphs and spans, and those of lists."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from tessera.documents.importers.blocks import Font, Role
from tessera.documents.importers.list_numbers import (
    BULLET,
    STYLES_BY_EXAMPLE,
    ListLevel,
    NumberStyle,
    style_in_language,
)
from tessera.documents.importers.paragraph_styles import NamedRole, role_of_style
from tessera.documents.importers.xml_parts import attribute, children, local_name, whole_number

STYLE_ELEMENTS = frozenset(("style", "default-style", "list-style", "outline-style"))
# The name under which the headings' numbering is kept. No style can have it.
OUTLINE = "\0"

_NUMBER_STYLES = STYLES_BY_EXAMPLE | {
    "": NumberStyle.NONE,
    "01": NumberStyle.TWO_DIGITS,
    "１": NumberStyle.DIGITS,
    "1st": NumberStyle.ORDINAL_DIGITS,
    "One": NumberStyle.WORDS,
    "First": NumberStyle.ORDINAL_WORDS,
    "一": NumberStyle.HAN,
}
_SIZE = re.compile(r"(\d{1,4}(?:\.\d+)?)(pt|%)")
_LONGEST_ANCESTRY = 20
_DEEPEST_LEVEL = 9
_SIDES = ("top", "bottom", "left", "right")


class OdtFormat(NamedTuple):
    role: NamedRole = NamedRole(Role.BODY)
    font: Font = Font()
    centred: bool = False
    new_page: bool = False
    ends_page: bool = False
    has_line_below: bool = False
    # None leaves a heading to the outline's numbering, and "" gives it none.
    list_style: str | None = None


class OdtStyles:
    def __init__(self) -> None:
        self.lists: dict[str, dict[int, ListLevel]] = {}
        self.outline_name = OUTLINE
        self._language = ""
        self._styles: dict[tuple[str, str], Element] = {}
        self._plain = OdtFormat()
        self._formats: dict[str, OdtFormat] = {}
        self._fonts: dict[tuple[Font, str], Font] = {}

    def add(self, element: Element) -> None:
        name = attribute(element, "name")
        family = attribute(element, "family")
        match local_name(element.tag):
            case "style":
                self._styles[family, name] = element
            case "default-style" if family == "paragraph":
                self._plain = _with_style(self._plain, element)
                self._language = attribute(element.find("{*}text-properties"), "language")
            case "list-style":
                self._add_list(name, element)
            case "outline-style":
                self._add_list(OUTLINE, element)
                self.outline_name = name or OUTLINE
                self.lists[self.outline_name] = self.lists[OUTLINE]

    def paragraph(self, name: str) -> OdtFormat:
        if name not in self._formats:
            styled = self._plain._replace(role=role_of_style(name) or self._plain.role)
            for style in self._ancestry("paragraph", name):
                styled = _with_style(styled, style)
            self._formats[name] = styled
        return self._formats[name]

    def font(self, font: Font, name: str) -> Font:
        """A font, changed by a span's style."""
        if (font, name) not in self._fonts:
            styled = font
            for style in self._ancestry("text", name):
                styled = _with_text_properties(styled, style.find("{*}text-properties"))
            self._fonts[font, name] = styled
        return self._fonts[font, name]

    def _ancestry(self, family: str, name: str) -> list[Element]:
        styles: list[Element] = []
        while (family, name) in self._styles and len(styles) < _LONGEST_ANCESTRY:
            styles.insert(0, self._styles[family, name])
            name = attribute(styles[0], "parent-style-name")
        return styles

    def _add_list(self, name: str, element: Element) -> None:
        self.lists[name] = {}
        for level in element:
            depth = whole_number(attribute(level, "level"), 1) - 1
            if 0 <= depth < _DEEPEST_LEVEL:
                self.lists[name][depth] = _list_level(level, depth, self._language)


def _list_level(element: Element, depth: int, language: str) -> ListLevel:
    if local_name(element.tag) in ("list-level-style-bullet", "list-level-style-image"):
        return ListLevel(BULLET, NumberStyle.NONE)
    shown = max(1, min(whole_number(attribute(element, "display-levels"), 1), depth + 1))
    numbers = ".".join(f"%{level + 1}" for level in range(depth + 1 - shown, depth + 1))
    # A style is named by its first number, or by its first few: "One", or "One, Two, Three, ...".
    first_number, _, _ = attribute(element, "num-format").partition(",")
    style = _NUMBER_STYLES.get(first_number, NumberStyle.UNFAMILIAR)
    if style is NumberStyle.NONE:
        numbers = ""
    pattern = attribute(element, "num-prefix") + numbers + attribute(element, "num-suffix")
    # LibreOffice's own way to say it, which can put anything between the numbers.
    if exact_pattern := attribute(element, "num-list-format"):
        pattern = re.sub(r"%(\d)%", r"%\1", exact_pattern)
    return ListLevel(
        pattern=pattern,
        style=style_in_language(style, language),
        start=whole_number(attribute(element, "start-value"), 1),
        all_in_digits=attribute(element, "is-legal") == "true",
    )


def _with_style(styled: OdtFormat, style: Element) -> OdtFormat:
    parts = children(style)
    properties = parts.get("paragraph-properties")
    if level := whole_number(attribute(style, "default-outline-level"), 0):
        styled = styled._replace(role=NamedRole(Role.HEADING, level))
    if named := role_of_style(attribute(style, "display-name") or attribute(style, "name")):
        styled = styled._replace(role=named)
    if alignment := attribute(properties, "text-align"):
        styled = styled._replace(centred=alignment == "center")
    if before := attribute(properties, "break-before"):
        styled = styled._replace(new_page=before.endswith("page"))
    if attribute(style, "master-page-name"):
        styled = styled._replace(new_page=True)
    if after := attribute(properties, "break-after"):
        styled = styled._replace(ends_page=after.endswith("page"))
    if attribute(properties, "border") or attribute(properties, "border-bottom"):
        drawn = [side for side in _SIDES if attribute(properties, f"border-{side}", "none") != "none"]
        styled = styled._replace(has_line_below=drawn == ["bottom"])
    if (list_style := attribute(style, "list-style-name", OUTLINE)) != OUTLINE:
        styled = styled._replace(list_style=list_style)
    return styled._replace(font=_with_text_properties(styled.font, parts.get("text-properties")))


def _with_text_properties(font: Font, properties: Element | None) -> Font:
    if weight := attribute(properties, "font-weight"):
        font = font._replace(bold=weight == "bold" or whole_number(weight, 0) >= 600)
    if slant := attribute(properties, "font-style"):
        font = font._replace(italic=slant != "normal")
    if display := attribute(properties, "display"):
        font = font._replace(hidden=display == "none")
    if size := _SIZE.fullmatch(attribute(properties, "font-size")):
        points = float(size[1])
        font = font._replace(size=points if size[2] == "pt" else font.size * points / 100)
    return font
