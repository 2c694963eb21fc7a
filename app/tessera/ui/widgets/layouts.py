"""Rows, columns, scrolling and pages."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from tessera.ui.widgets.labels import named

_Item = QWidget | QLayout | None | tuple[QWidget | QLayout, int]
_ROOM_FOR_SCROLL_BAR = 14


def row(*items: _Item, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """Items side by side. None is a stretch, and (item, n) gives an item n shares of the spare room."""
    return _fill(QHBoxLayout(), items, margin, spacing)


def column(*items: _Item, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    """Items one above another, given as for `row`."""
    return _fill(QVBoxLayout(), items, margin, spacing)


def _fill(layout: QBoxLayout, items: Iterable[_Item], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for entry in items:
        item, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def boxed(layout: QLayout) -> QWidget:
    """A plain widget around a layout."""
    made = QWidget()
    made.setLayout(layout)
    return made


def own_viewport(area: QAbstractScrollArea) -> None:
    """Give a scroll area a viewport that is made in Python.

    Asked for a viewport that Qt made, PySide first loads every widget class: 25 ms of the start.
    """
    viewport = QWidget()
    viewport.setAcceptDrops(area.acceptDrops())
    viewport.setBackgroundRole(QPalette.ColorRole.Base)
    viewport.setAutoFillBackground(True)
    area.setViewport(viewport)


class _VerticalScrollArea(QScrollArea):
    def minimumSizeHint(self) -> QSize:
        """As wide as its content needs, because it cannot scroll sideways."""
        size = super().minimumSizeHint()
        if content := self.widget():
            size.setWidth(content.minimumSizeHint().width() + _ROOM_FOR_SCROLL_BAR)
        return size


def scrolling(layout: QLayout) -> QScrollArea:
    """A frameless area in which a layout scrolls up and down."""
    area = _VerticalScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(boxed(layout))
    return area


def sub_views(name: str, pages: Mapping[str, QWidget]) -> tuple[QTabBar, QStackedWidget]:
    """Tabs and their pages apart, so that buttons can share the tabs' row."""
    tabs = named(QTabBar(expanding=False), name)
    stack = QStackedWidget()
    for title, page in pages.items():
        tabs.addTab(title)
        stack.addWidget(page)
    tabs.currentChanged.connect(stack.setCurrentIndex)
    return tabs, stack
