from PySide6.QtWidgets import QApplication

from tessera.storage.settings import PaneName, ThemeMode


def test_a_lesson_disables_only_the_commands_that_act_on_documents(app):
    commands = app.window.commands
    app.trigger("lessons")
    assert not any(commands[name].isEnabled() for name in ("save", "close", "find", "costPane"))
    assert all(commands[name].isEnabled() for name in ("open", "copy", "dark", "projector", "manual"))
    app.window.modes.show_text()
    assert all(action.isEnabled() for action in commands)


def test_one_theme_is_ticked_at_a_time(app):
    app.trigger("dark")
    assert app.window.theme.mode is ThemeMode.DARK
    assert [mode for mode in ThemeMode if app.window.commands[mode].isChecked()] == [ThemeMode.DARK]


def test_opening_a_pane_ticks_the_side_panel(app):
    app.trigger("side")
    assert app.window.side.isHidden()
    app.trigger("inspect")
    assert app.window.side.current is PaneName.TOKEN
    assert app.window.commands["side"].isChecked()


def test_edit_commands_go_to_the_field_that_has_the_keyboard(app):
    app.write("the page")
    app.trigger("find")
    field = app.window.area.find_bar.wanted
    app.fill(field, "word")
    for name in ("selectAll", "cut", "paste", "paste"):
        app.trigger(name)
    assert field.text() == "wordword"
    assert app.document.text() == "the page"


def test_copy_in_the_strip_copies_ids(app):
    app.trigger("explore")
    app.write("The cats")
    app.click_chip(app.window.strip.view, 1)
    app.trigger("copy")
    app.settle()
    assert QApplication.clipboard().text() == "[28854]"


def test_moving_to_the_next_pane_goes_round(app):
    window = app.window
    for place, chooser in (("write", window.model_chooser), ("explore", window.tokenizer_chooser)):
        app.trigger(place)
        strip = [window.strip.view] if place == "explore" else []
        for pane in (*strip, window.side.tabs.tabBar(), chooser.box, app.editor):
            app.trigger("nextPane")
            assert pane.hasFocus()
