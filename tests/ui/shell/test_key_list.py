from collections import defaultdict

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut

from tessera.ui.shell.help import Manual
from tessera.ui.shell.key_list import key_groups, spell_keys


def native(keys):
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def test_the_page_has_every_command_that_has_a_key(app):
    added = app.window.addAction("Salt && &Pepper…")
    added.setShortcut("Ctrl+Alt+9")
    app.trigger("keys")
    shown = app.window.findChild(Manual).page.toPlainText()
    assert f"Salt & Pepper\n{native('Ctrl+Alt+9')}" in shown
    for action in app.window.actions():
        if action.shortcuts():
            assert spell_keys(action.shortcuts())[0] in shown, action.text()


def test_keys_stand_under_their_menus(app):
    groups = key_groups(app.window)
    assert list(groups)[:2] == ["File", "Edit"]
    assert ("Save As", [native("Ctrl+Shift+S")]) in groups["File"]


def test_keys_are_spelled_as_they_are_printed_on_a_keyboard():
    keys = [QKeySequence(each) for each in ("Ctrl+Shift+Backtab", "Ctrl+Shift+Tab", "F16", "Back")]
    assert spell_keys(keys) == [native("Ctrl+Shift+Tab")]


def test_the_keys_of_a_lesson_are_listed(app):
    app.trigger("lessons")
    app.click(app.window.modes.classroom.cards[0])
    app.settle()
    listed = {key for lines in key_groups(app.window).values() for line in lines for key in line.keys}
    bound = {native(shortcut.key()) for shortcut in app.window.findChildren(QShortcut)}
    assert native("PgDown") in bound
    assert bound <= listed


def test_no_two_commands_share_a_key(app):
    """Qt would give it to neither. The underlined letters of the menu bar are keys too."""
    window = app.window
    owners = defaultdict(list)
    for action in window.findChildren(QAction):
        if action.shortcutContext() is not Qt.ShortcutContext.WidgetShortcut:
            for key in action.shortcuts():
                owners[key.toString()].append(action.text())
    for shortcut in window.findChildren(QShortcut):
        owners[shortcut.key().toString()].append(shortcut)
    for title in window.menuBar().actions():
        if key := QKeySequence.mnemonic(title.text()).toString():
            owners[key].append(title.text())
    assert {key: names for key, names in owners.items() if len(names) > 1} == {}


def test_the_keys_for_merging_by_hand_are_listed(app):
    listed = {key for line in key_groups(app.window)["Merging by hand"] for key in line.keys}
    assert {native(key) for key in ("Left", "Home", "Return", "Backspace", "Ctrl+Z")} <= listed
