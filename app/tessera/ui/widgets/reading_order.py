"""The order in which a window's controls are read, worked out from where they stand."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QLayout, QWidget

_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


class _Area(NamedTuple):
    """A widget, or a layout's worth of them, which are read to the end before what stands beside them."""

    rect: QRect
    widgets: list[QWidget]


def in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    """A widget, and then all that is shown inside it."""
    yield widget
    children = [
        child
        for child in widget.findChildren(QWidget, options=_DIRECT)
        if child.isVisible() and not child.isWindow() and not child.geometry().isEmpty()
    ]
    layout = widget.layout()
    areas = _areas_in(layout, children) if layout else []
    laid_out = _read(areas)
    areas += [_Area(child.geometry(), [child]) for child in children if child not in laid_out]
    for child in _read(areas):
        yield from in_reading_order(child)


def _areas_in(layout: QLayout, widgets: list[QWidget]) -> list[_Area]:
    """`itemAt` would be shorter, but PySide keeps what it returns after Qt has deleted it."""
    areas = [_Area(widget.geometry(), [widget]) for widget in widgets if layout.indexOf(widget) >= 0]
    for inner in layout.findChildren(QLayout, options=_DIRECT):
        if inside := _read(_areas_in(inner, widgets)):
            areas.append(_Area(inner.geometry(), inside))
    return areas


def _read(areas: list[_Area]) -> list[QWidget]:
    """Line by line from the top, and each line from the left."""
    widgets = []
    for line in _lines(areas):
        for area in sorted(line, key=lambda area: area.rect.left()):
            widgets += area.widgets
    return widgets


def _lines(areas: list[_Area]) -> list[list[_Area]]:
    lines: list[list[_Area]] = []
    for area in sorted(areas, key=lambda area: area.rect.top()):
        if lines and any(area.rect.center().y() <= other.rect.bottom() for other in lines[-1]):
            lines[-1].append(area)
        else:
            lines.append([area])
    return lines
