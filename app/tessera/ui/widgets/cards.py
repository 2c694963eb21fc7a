"""Cards, which give each exhibit in a pane a ground of its own, and areas that scroll them."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QSizePolicy, QWidget

from tessera.ui.widgets.layouts import boxed, column, scrolling

_PADDING = 10


def card(*items: QWidget | QLayout, spacing: int = 6) -> QFrame:
    """Items one above another, in a frame."""
    made = QFrame()
    made.setProperty("look", "card")
    made.setLayout(column(*items, margin=_PADDING, spacing=spacing))
    return made


def scrolling_card(content: QWidget) -> QScrollArea:
    """A card whose content scrolls up and down inside it."""
    area = scrolling(column(content, None, margin=_PADDING))
    area.setProperty("look", "card")
    for widget in (area.viewport(), area.widget()):
        if widget:
            widget.setAutoFillBackground(False)
    return area


class SnugScroller(QScrollArea):
    """As tall as its content, up to its maximum height, past which it scrolls."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self._content = boxed(layout)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.setWidget(self._content)

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().boundedTo(self.sizeHint())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)
