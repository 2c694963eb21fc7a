"""The bullets and numbers that a browser puts before a list's items."""

from tessera.documents.importers.html.styles import Declarations
from tessera.documents.importers.list_numbers import BULLET, STYLES_BY_EXAMPLE, NumberStyle, spell
from tessera.documents.importers.xml_parts import whole_number

_STYLES = {
    "decimal": NumberStyle.DIGITS,
    "upper-roman": NumberStyle.UPPER_ROMAN,
    "lower-roman": NumberStyle.LOWER_ROMAN,
    "upper-alpha": NumberStyle.UPPER_LETTER,
    "upper-latin": NumberStyle.UPPER_LETTER,
    "lower-alpha": NumberStyle.LOWER_LETTER,
    "lower-latin": NumberStyle.LOWER_LETTER,
}


class HtmlList:
    def __init__(self, tag: str, attributes: dict[str, str], declarations: Declarations) -> None:
        self._marker = _marker_in(declarations)
        self._next_number = whole_number(attributes.get("start", ""), 1)
        # None for bullets.
        self._style = None
        if tag == "ol":
            self._style = STYLES_BY_EXAMPLE.get(attributes.get("type", ""), NumberStyle.DIGITS)

    def next_label(self, attributes: dict[str, str], declarations: Declarations) -> str:
        """Takes those of the item."""
        marker = _marker_in(declarations) or self._marker
        style = _STYLES.get(marker, self._style)
        number = whole_number(attributes.get("value", ""), self._next_number)
        self._next_number = number + 1
        if marker == "none":
            return ""
        return f"{spell(number, style)}." if style else BULLET


def _marker_in(declarations: Declarations) -> str:
    return declarations.get("list-style-type") or declarations.get("list-style", "")
