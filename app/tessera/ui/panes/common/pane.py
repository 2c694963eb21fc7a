"""What panes have in common."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt, SignalInstance
from PySide6.QtGui import QShortcut, QShowEvent
from PySide6.QtWidgets import QComboBox, QFrame, QLayout, QScrollArea, QStackedWidget, QTabBar, QWidget

from tessera.language import tr
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import boxed, choose, later, named, set_up_drop_down
from tessera.ui.widgets.theme import Theme

_ROOM_FOR_SCROLL_BAR = 14
_TOKENIZER_NAME_CHARACTERS = 14


class Pane(QWidget):
    """A view that refreshes once what it watches has been still for a moment, and only while it is seen."""

    def __init__(self, workspace: Workspace, *watched: SignalInstance, delay: int = 120) -> None:
        super().__init__()
        self.workspace = workspace
        self._delay = delay
        self._timer = later(self, delay, self.refresh)
        for signal in watched:
            signal.connect(self.schedule)

    def schedule(self) -> None:
        if self.is_watched():
            self._timer.start(self._delay)

    def is_watched(self) -> bool:
        return self.isVisible()

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start(0)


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


def presenter_keys(widget: QWidget, theme: Theme, step: Callable[[int], object]) -> None:
    """Step with Page Down and Page Up, which a clicker sends. On a projector, the arrow keys step as well."""

    def bind(key: Qt.Key, direction: int) -> QShortcut:
        shortcut = QShortcut(key, widget)
        shortcut.activated.connect(partial(step, direction))
        return shortcut

    bind(Qt.Key.Key_PageDown, 1)
    bind(Qt.Key.Key_PageUp, -1)
    for arrow in (bind(Qt.Key.Key_Right, 1), bind(Qt.Key.Key_Left, -1)):
        arrow.setEnabled(theme.projector)
        theme.projector_changed.connect(arrow.setEnabled)


class TokenizerChoice(QComboBox):
    """A list of every tokenizer. The first entry follows the one in the toolbar."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__()
        self._workspace = workspace
        set_up_drop_down(self, name)
        self.setMinimumContentsLength(_TOKENIZER_NAME_CHARACTERS)
        workspace.library_changed.connect(self._fill)
        workspace.tokenizer_changed.connect(self._name_current)
        self._fill()

    def chosen(self) -> str:
        return str(self.currentData() or self._workspace.tokenizer_name)

    def _fill(self) -> None:
        before = self.currentData()
        self.clear()
        self.addItem("", "")
        for name in self._workspace.services.catalog.names():
            self.addItem(name, name)
        choose(self, before)
        self._name_current()

    def _name_current(self) -> None:
        self.setItemText(0, tr("{name} (in use)").format(name=self._workspace.tokenizer_name))
