"""Walks a window with real presses of Tab, and judges the walk by where the controls are on the screen."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication, QRadioButton, QTextBrowser, QWidget

from tessera.ui.panes.editor.editor import Editor

MOST_PRESSES = 300
DEEPEST_NESTING = 20


def focus(app, control):
    control.window().activateWindow()
    control.setFocus()
    app.until(control.hasFocus)


def press(app, keys):
    """A key for whatever has the keyboard."""
    app.press(keys, QApplication.focusWidget())


def assert_tab_follows_reading_order(app, window):
    """Tab reaches every control, each step reads onward, and Shift+Tab retraces it."""
    app.settle()
    for _ in range(DEEPEST_NESTING):  # a change of size climbs one layout at each turn of the event loop
        QApplication.processEvents()
    controls = [each for each in window.findChildren(QWidget) if _takes_tab(each, window)]
    pages = [each for each in controls if isinstance(each, Editor) and not each.tabChangesFocus()]
    # The page keeps Tab, so there may be no round trip: Tab is pressed once on each of the others.
    steps = {}
    for control in controls:
        if control not in pages and _takes_tab(control, window):
            steps[control] = _step(app, control)
    reached = {following for following, _ in steps.values()}
    missed = [each for each in steps if each not in reached and not isinstance(each, QRadioButton)]
    assert len(missed) <= len(pages), [_describe(each) for each in missed]
    backward = [(_describe(each), _describe(to)) for each, (to, onward) in steps.items() if not onward]
    assert len(backward) <= 1, backward  # from the last control round to the first
    if not pages:
        assert set(_go_round(app, next(iter(steps)))) >= {each for each in steps if _takes_tab(each, window)}


def _step(app, control):
    focus(app, control)
    following = _leave(app, "Tab")
    onward = _reads_onward(_place(control), _place(following))
    assert _is_in_sight(following), f"{_describe(following)} is out of sight"
    if not (isinstance(following, Editor) and not following.tabChangesFocus()):
        back = _leave(app, "Shift+Backtab")
        assert back is control or isinstance(control, QRadioButton), (_describe(control), _describe(back))
    return following, onward


def _go_round(app, first):
    focus(app, first)
    visited = [first]
    while (control := _leave(app, "Tab")) not in visited:
        visited.append(control)
    return visited


def _leave(app, keys):
    """One press, or in a text with links, one for each of those."""
    control = QApplication.focusWidget()
    for _ in range(MOST_PRESSES if isinstance(control, QTextBrowser) else 1):
        press(app, keys)
        if not control.hasFocus():
            return QApplication.focusWidget()
    raise AssertionError(f"{_describe(control)} traps {keys}")


def _reads_onward(before, after):
    """Further down, or else further right: along the line, or at the top of the next column."""
    return after.top() >= before.center().y() or after.left() >= before.center().x()


def _takes_tab(widget, window):
    takes = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None
    shown = widget.isVisible() and not widget.size().isEmpty()
    return bool(takes) and shown and widget.isEnabled() and widget.window() is window


def _is_in_sight(widget):
    shown = _place(widget)
    while not widget.isWindow():
        widget = widget.parentWidget()
        shown &= _place(widget)
    return not shown.isEmpty()


def _place(widget):
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def _describe(widget):
    words = widget.accessibleName() or widget.property("text")
    return f"{type(widget).__name__} {words!r} at {_place(widget).getRect()}"
