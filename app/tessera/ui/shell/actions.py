"""Turns a table of commands into Qt's menus and actions, which the toolbar shares."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from tessera.language import tr
from tessera.ui.panes.editor.editor import IN_EDITOR_MENU
from tessera.ui.widgets.theme import Theme

Shortcut = QKeySequence.StandardKey | str
SEPARATOR = None


class MenuItem(NamedTuple):
    """One command, as a line of a menu."""

    name: str
    text: str
    act: Callable[..., object]
    keys: Sequence[Shortcut] = ()
    icon: str = ""
    # Its words on the toolbar, where they differ from `text`.
    short_text: str = ""
    # With a state to read it is a switch, and `act` is given each new state.
    checked: Callable[[], bool] | None = None
    # Switches that have the same one exclude each other, and their `act` is given nothing.
    group: str = ""
    # It stays enabled during a lesson.
    in_lessons: bool = False
    # It is in the editor's context menu too.
    in_editor_menu: bool = False
    # Where macOS moves it.
    role: QAction.MenuRole | None = None


class Menu(NamedTuple):
    title: str
    # A QMenu is a submenu that fills itself, and None is the SEPARATOR.
    entries: "Sequence[MenuItem | Menu | QMenu | None]"
    # For a menu that the toolbar shows too.
    name: str = ""
    # All its commands stay enabled during a lesson.
    in_lessons: bool = False


class Actions(QObject):
    """Fills a menu bar, and gives each command's action by its name."""

    def __init__(self, theme: Theme, menus: Sequence[Menu], bar: QMenuBar) -> None:
        super().__init__(bar)
        self._theme = theme
        self._commands: list[MenuItem] = []
        self._named: dict[str, QAction] = {}
        self._menus: dict[str, QMenu] = {}
        self._groups: dict[str, QActionGroup] = {}
        self._for_text: list[QAction] = []
        self._is_showing_states = False
        for menu in menus:
            self._fill(bar.addMenu(menu.title), menu)
        theme.changed.connect(self._draw_icons)
        self._draw_icons()
        self.show_states()

    def __getitem__(self, name: str) -> QAction:
        return self._named[name]

    def __iter__(self) -> Iterator[QAction]:
        return iter(self._named.values())

    def trigger(self, name: str) -> None:
        self[name].trigger()

    def menu(self, name: str) -> QMenu:
        return self._menus[name]

    def show_states(self) -> None:
        """Any switch can be thrown from elsewhere, or stand for something else in another place."""
        self._is_showing_states = True
        for command in self._commands:
            if command.checked:
                self[command.name].setChecked(command.checked())
        self._is_showing_states = False

    def enable_for_text(self, enabled: bool) -> None:
        """Switch the commands that act on documents, as none may act on those behind a lesson."""
        for action in self._for_text:
            action.setEnabled(enabled)

    def _fill(self, shown: QMenu, menu: Menu) -> None:
        for entry in menu.entries:
            if entry is None:
                shown.addSeparator()
            elif isinstance(entry, MenuItem):
                action = self._add(shown, entry)
                if not (entry.in_lessons or menu.in_lessons):
                    self._for_text.append(action)
            elif isinstance(entry, Menu):
                self._fill(shown.addMenu(entry.title), entry)
            else:
                shown.addMenu(entry)
        if menu.name:
            self._menus[menu.name] = shown

    def _add(self, shown: QMenu, command: MenuItem) -> QAction:
        action = shown.addAction(command.text)
        action.setObjectName(command.name)
        action.setShortcuts(_key_sequences(command.keys))
        action.setProperty(IN_EDITOR_MENU, command.in_editor_menu)
        if command.role is not None:
            action.setMenuRole(command.role)
        if command.icon:
            _dress_for_toolbar(action, command)
        if command.group:
            self._groups.setdefault(command.group, QActionGroup(self)).addAction(action)
        self._connect(action, command)
        self._commands.append(command)
        self._named[command.name] = action
        return action

    def _connect(self, action: QAction, command: MenuItem) -> None:
        action.setCheckable(command.checked is not None)
        if command.checked is None or command.group:
            action.triggered.connect(lambda: command.act())  # Qt would pass it `checked`
        else:
            action.toggled.connect(partial(self._throw, command))

    def _throw(self, switch: MenuItem, state: bool) -> None:
        if not self._is_showing_states:
            switch.act(state)

    def _draw_icons(self) -> None:
        for command in self._commands:
            if command.icon:
                self[command.name].setIcon(self._theme.icon(command.icon))


def _key_sequences(keys: Sequence[Shortcut]) -> list[QKeySequence]:
    """What the keys are on this system, each once: Qt ignores a key that is bound twice."""
    found: dict[str, QKeySequence] = {}
    for key in keys:
        sequences = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        for sequence in sequences:
            found[sequence.toString()] = sequence
    return list(found.values())


def _dress_for_toolbar(action: QAction, command: MenuItem) -> None:
    action.setIconVisibleInMenu(False)
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    if keys:
        action.setToolTip(tr("{command} ({keys})").format(command=action.iconText(), keys=keys))
    else:
        action.setToolTip(action.iconText())
    if command.short_text:
        action.setIconText(command.short_text)
