"""A paragraph's and a run's properties, as styles and direct formatting build them up."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from tessera.documents.importers.blocks import Font, Role
from tessera.documents.importers.paragraph_styles import NamedRole, role_of_outline_level, role_of_style
from tessera.documents.importers.xml_parts import attribute, children, local_name, whole_number

# Word's own, where a document gives none.
_DEFAULT_FONT = Font(size=10)
_LONGEST_ANCESTRY = 20
_FONT_PROPERTIES = frozenset(("rStyle", "b", "i", "vanish", "sz"))


class WordFormat(NamedTuple):
    role: NamedRole = NamedRole(Role.BODY)
    font: Font = _DEFAULT_FONT
    centred: bool = False
    new_page: bool = False
    drop_cap: bool = False
    has_line_below: bool = False
    # "0" is no list.
    list_id: str = "0"
    list_depth: int | None = None
    style_id: str = ""


class WordStyles:
    def __init__(self, part: Element) -> None:
        self._styles = {attribute(style, "styleId"): style for style in part.iterfind("{*}style")}
        self._formats: dict[str, WordFormat] = {}
        self._fonts: dict[tuple[Font, str], Font] = {}
        defaults = part.find("{*}docDefaults/{*}rPrDefault/{*}rPr")
        self._plain = WordFormat(font=self.font(_DEFAULT_FONT, defaults))
        self.language = attribute(children(defaults).get("lang"), "val")
        self._default_id = ""
        for style_id, style in self._styles.items():
            if attribute(style, "type") == "paragraph" and attribute(style, "default") in ("1", "true"):
                self._default_id = style_id
        self.default = self.paragraph({})

    def paragraph(self, properties: dict[str, Element]) -> WordFormat:
        style_id = attribute(properties.get("pStyle"), "val", self._default_id)
        if style_id not in self._formats:
            self._formats[style_id] = self._of_style(style_id)
        return _with_properties(self._formats[style_id], properties)

    def font(self, font: Font, properties: Element | None) -> Font:
        """A paragraph's font, changed by a run's properties."""
        if properties is None:
            return font
        # This runs for every few words of a much-edited book, so the font is put together only once.
        size, bold, italic, hidden = font
        for element in properties:
            name = local_name(element.tag)
            if name not in _FONT_PROPERTIES:
                continue
            if name == "sz":
                size = whole_number(attribute(element, "val"), 0) / 2 or size
            elif name == "b":
                bold = is_on(element)
            elif name == "i":
                italic = is_on(element)
            elif name == "vanish":
                hidden = is_on(element)
            else:
                so_far = Font(size, bold, italic, hidden)
                size, bold, italic, hidden = self._with_character_style(so_far, attribute(element, "val"))
        return Font(size, bold, italic, hidden)

    def list_of(self, style_id: str) -> str:
        """The list that a numbering style stands for."""
        return self._of_style(style_id).list_id

    def _with_character_style(self, font: Font, style_id: str) -> Font:
        if (font, style_id) not in self._fonts:
            self._fonts[font, style_id] = font  # in case the style names itself
            styled = font
            for style in self._ancestry(style_id):
                styled = self.font(styled, style.find("{*}rPr"))
            self._fonts[font, style_id] = styled
        return self._fonts[font, style_id]

    def _of_style(self, style_id: str) -> WordFormat:
        styled = self._plain._replace(style_id=style_id)
        if style_id not in self._styles:
            return styled._replace(role=role_of_style(style_id) or styled.role)
        for style in self._ancestry(style_id):
            parts = children(style)
            if styled.role.role is Role.TITLE:  # what is based on the title is not the title
                styled = styled._replace(role=NamedRole(Role.BODY))
            styled = _with_properties(styled, children(parts.get("pPr")))
            name = attribute(parts.get("name"), "val", attribute(style, "styleId"))
            font = self.font(styled.font, parts.get("rPr"))
            styled = styled._replace(role=role_of_style(name) or styled.role, font=font)
        return styled

    def _ancestry(self, style_id: str) -> list[Element]:
        """A style, after all those that it is based on."""
        styles: list[Element] = []
        while style_id in self._styles and len(styles) < _LONGEST_ANCESTRY:
            styles.insert(0, self._styles[style_id])
            style_id = attribute(styles[0].find("{*}basedOn"), "val", "\0")
        return styles


def _with_properties(styled: WordFormat, properties: dict[str, Element]) -> WordFormat:
    for name, element in properties.items():
        match name:
            case "outlineLvl" if styled.role.role in (Role.BODY, Role.HEADING):
                level = whole_number(attribute(element, "val"), 9)
                styled = styled._replace(role=role_of_outline_level(level))
            case "jc":
                styled = styled._replace(centred=attribute(element, "val") == "center")
            case "pageBreakBefore":
                styled = styled._replace(new_page=is_on(element))
            case "framePr":
                styled = styled._replace(drop_cap=attribute(element, "dropCap") in ("drop", "margin"))
            case "pBdr":
                styled = styled._replace(has_line_below=_drawn_sides(element) == ["bottom"])
            case "numPr":
                styled = _with_list(styled, children(element))
    return styled


def _with_list(styled: WordFormat, numbering: dict[str, Element]) -> WordFormat:
    if "numId" in numbering:
        styled = styled._replace(list_id=attribute(numbering["numId"], "val"))
    if "ilvl" in numbering:
        styled = styled._replace(list_depth=whole_number(attribute(numbering["ilvl"], "val"), 0))
    return styled


def _drawn_sides(borders: Element) -> list[str]:
    return [local_name(side.tag) for side in borders if attribute(side, "val") not in ("nil", "none")]


def is_on(element: Element) -> bool:
    return attribute(element, "val") not in ("0", "false", "off")
