"""Where Tab takes the keyboard.

Qt goes by the order in which widgets were made, which is wrong for all that is built on demand. Here the
next control is found at each press, so there is no order to keep up to date.
"""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QScrollArea, QTextBrowser, QWidget

from tessera.ui.widgets.reading_order import in_reading_order

_SHIFT = Qt.KeyboardModifier.ShiftModifier


def is_tab(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) and not event.modifiers() & ~_SHIFT


def press_tab(control: QWidget, event: QKeyEvent) -> bool:
    """Move on from a control, or back with Shift, and say whether that used the key up."""
    backwards = event.key() == Qt.Key.Key_Backtab or bool(event.modifiers() & _SHIFT)
    following = _next_stop(control, backwards=backwards)
    if following is None:
        return False
    if isinstance(control, QTextBrowser | QLabel):
        # Qt visits a text's links first, so it is only told where to go after them.
        first, second = (following, control) if backwards else (control, following)
        QWidget.setTabOrder(first, second)
        return False
    control.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)  # or no focus ring is drawn
    following.setFocus(Qt.FocusReason.BacktabFocusReason if backwards else Qt.FocusReason.TabFocusReason)
    _scroll_to(following)
    return True


def _next_stop(control: QWidget, *, backwards: bool) -> QWidget | None:
    widgets = list(in_reading_order(control.window()))
    if control not in widgets:
        return None
    if backwards:
        widgets.reverse()
    place = widgets.index(control)
    return next(filter(_is_stop, widgets[place + 1 :] + widgets[:place]), None)


def _is_stop(widget: QWidget) -> bool:
    takes_tab = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
    return takes_tab and widget.isEnabled() and widget.focusProxy() is None


def _scroll_to(control: QWidget) -> None:
    around = control.parentWidget()
    while around is not None:
        if isinstance(around, QScrollArea):
            _scroll_in(around, control)
        around = None if around.isWindow() else around.parentWidget()


def _scroll_in(area: QScrollArea, control: QWidget) -> None:
    """Of a control that is too tall to show whole, the top is shown. Qt would show its middle."""
    content = area.widget()
    if content and content.isAncestorOf(control) and control.height() > area.viewport().height():
        area.verticalScrollBar().setValue(control.mapTo(content, QPoint()).y())
    elif content is not control:
        area.ensureWidgetVisible(control)
