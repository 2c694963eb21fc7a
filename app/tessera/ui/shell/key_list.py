"""The list of keys in Help. It is read from the window's own actions, so it cannot go out of date."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from tessera.language import tr
from tessera.ui.widgets.presenter import CLICKER_KEYS, PROJECTOR_KEYS

_SHIFT = Qt.KeyboardModifier.ShiftModifier


class KeyLine(NamedTuple):
    does: str
    # Each one does it.
    keys: list[str]


def key_groups(window: QWidget) -> dict[str, list[KeyLine]]:
    """The keys under their headings: each menu's, and then those that are in no menu."""
    menus = {menu.menuAction(): menu for menu in window.findChildren(QMenu)}
    groups: dict[str, list[KeyLine]] = {}
    listed: set[QAction] = set()
    for bar in window.findChildren(QMenuBar):
        for title in bar.actions():
            commands = list(_commands_under(title, menus))
            groups[title.iconText()] = _lines_of(commands)
            listed.update(commands)
    unlisted = [action for action in window.actions() if action not in listed]
    groups[tr("Other commands")] = _lines_of(unlisted)
    groups.update(_keys_of_no_menu())
    return {heading: lines for heading, lines in groups.items() if lines}


def spell_keys(keys: Iterable[QKeySequence]) -> list[str]:
    """Keys as this system writes them, each once, without those that few keyboards have."""
    common = (_as_printed(key[0]) for key in keys if _is_common(key[0].key()))  # type: ignore[index]
    spelled = (QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in common)
    return list(dict.fromkeys(spelled))


def _is_common(key: Qt.Key) -> bool:
    """Qt numbers F13 and up, and then keys such as Copy and Back, after all the usual ones."""
    return key <= Qt.Key.Key_F12


def _as_printed(combination: QKeyCombination) -> QKeyCombination:
    if combination.key() == Qt.Key.Key_Backtab:
        return QKeyCombination(combination.keyboardModifiers() | _SHIFT, Qt.Key.Key_Tab)
    return combination


def _commands_under(action: QAction, menus: Mapping[QAction, QMenu]) -> Iterator[QAction]:
    if action in menus:
        for entry in menus[action].actions():
            yield from _commands_under(entry, menus)
    else:
        yield action


def _lines_of(commands: Iterable[QAction]) -> list[KeyLine]:
    lines = (KeyLine(_name_of(command), spell_keys(command.shortcuts())) for command in commands)
    return [line for line in lines if line.keys]


def _name_of(command: QAction) -> str:
    """Its words in the menu, without the mark for the underlined letter."""
    return "&".join(part.replace("&", "") for part in command.text().split("&&")).removesuffix("…")


def _line(does: str, *keys: str | Qt.Key) -> KeyLine:
    return KeyLine(does, spell_keys(QKeySequence(key) for key in keys))


def _keys_of_no_menu() -> dict[str, list[KeyLine]]:
    return {
        tr("Moving about"): [
            _line(tr("Go to the next control. On the page, it types a tab."), "Tab"),
            _line(tr("Go to the previous control"), "Shift+Tab"),
            _line(tr("Press a button, tick a box or open a list"), "Return", "Space"),
            _line(tr("Close a dialog, or leave focus mode or projector mode"), "Esc"),
        ],
        tr("The find bar"): [
            _line(tr("Go to the next match, or replace this one"), "Return"),
            _line(tr("Go to the previous match"), "Shift+Return"),
            _line(tr("Close the search"), "Esc"),
        ],
        tr("Lists and charts"): [
            _line(tr("Choose a row or a bar"), "Up", "Down"),
            _line(tr("Go to the row’s place in the text, or use it"), "Return"),
            _line(tr("Tick a chapter, or mark a request as done"), "Space"),
        ],
        tr("Rows of tokens"): [
            _line(tr("Choose a token"), "Left", "Right"),
            _line(tr("Choose several. In Decode, move the chosen one."), "Shift+Left", "Shift+Right"),
        ],
        tr("Merging by hand"): [
            _line(tr("Pick a pair"), "Left", "Right", "Up", "Down"),
            _line(tr("Pick the first or the last pair"), "Home", "End"),
            _line(tr("Merge the pair"), "Return", "Space"),
            _line(tr("Let go of the pair"), "Esc"),
            _line(tr("Take the last merge back"), "Backspace", "Ctrl+Z"),
        ],
        tr("Lessons and training, with a clicker"): [
            _line(tr("Step forward"), CLICKER_KEYS.forward),
            _line(tr("Step back"), CLICKER_KEYS.back),
            _line(tr("Step forward on a projector"), PROJECTOR_KEYS.forward),
            _line(tr("Step back on a projector"), PROJECTOR_KEYS.back),
        ],
    }
