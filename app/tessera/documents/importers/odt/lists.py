"""The labels of OpenDocument's lists and numbered headings."""

from xml.etree.ElementTree import Element

from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.list_numbers import ListCount, is_unfamiliar
from tessera.documents.importers.odt.styles import OUTLINE, OdtFormat, OdtStyles
from tessera.documents.importers.xml_parts import attribute, whole_number


class OdtLists:
    """Follows the lists that are open around a paragraph."""

    def __init__(self, styles: OdtStyles, out: Extraction) -> None:
        self._styles = styles
        self._out = out
        # The style of each open list, outermost first. They share one count.
        self._open: list[str] = []
        self._count = ListCount()
        self._outline_count = ListCount()
        self._counts_by_id: dict[str, ListCount] = {}
        self._counts_by_style: dict[str, ListCount] = {}
        self._item_needs_label = False

    def enter_list(self, element: Element) -> None:
        style = attribute(element, "style-name", self._open[-1] if self._open else "")
        if not self._open:
            earlier = self._counts_by_id.get(attribute(element, "continue-list"))
            if attribute(element, "continue-numbering") == "true":
                earlier = earlier or self._counts_by_style.get(style)
            self._count = earlier or self._new_count(style)
            if list_id := attribute(element, "id"):
                self._counts_by_id[list_id] = self._count
            self._counts_by_style[style] = self._count
        self._open.append(style)
        self._item_needs_label = False

    def leave_list(self) -> None:
        self._open.pop()
        self._item_needs_label = False

    def enter_item(self, element: Element) -> None:
        self._item_needs_label = bool(self._open)
        if start := attribute(element, "start-value"):
            self._count.restart(len(self._open) - 1, whole_number(start, 1))

    def next_label(self, paragraph: Element, styled: OdtFormat, heading_level: int) -> str:
        """Only the first paragraph of an item has one."""
        if self._item_needs_label:
            self._item_needs_label = False
            return self._label(self._count, self._open[-1] or styled.list_style or "", len(self._open) - 1)
        is_unnumbered = styled.list_style == "" or attribute(paragraph, "is-list-header") == "true"
        if self._open or not heading_level or is_unnumbered:
            return ""
        if attribute(paragraph, "restart-numbering") == "true":
            self._outline_count.restart(
                heading_level - 1, whole_number(attribute(paragraph, "start-value"), 1)
            )
        return self._label(self._outline_count, OUTLINE, heading_level - 1)

    def _new_count(self, style: str) -> ListCount:
        """Headings share one count, whether or not they are written as a list."""
        return self._outline_count if style == self._styles.outline_name else ListCount()

    def _label(self, count: ListCount, style: str, depth: int) -> str:
        levels = self._styles.lists.get(style, {})
        if is_unfamiliar(levels, depth):
            self._out.omit(Omission.NUMBER_STYLES)
        return count.next_label(levels, depth)
