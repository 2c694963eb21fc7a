"""How a window of the laboratory is shown, at a desk and on a projector."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

_ROOMY_SIZE = QSize(1120, 760)
_USUAL_FONT_POINTS = 10
_WINDOW_FRAME = QSize(20, 40)


def roomy_size(widget: QWidget) -> QSize:
    """A size for a window that holds a viewer. It grows with the font, as far as the screen allows."""
    scale = max(1, widget.font().pointSizeF() / _USUAL_FONT_POINTS)
    room = widget.screen().availableSize() - _WINDOW_FRAME
    return (_ROOMY_SIZE * scale).boundedTo(room)
