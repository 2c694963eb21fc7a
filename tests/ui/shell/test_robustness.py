from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QMessageBox

from tessera.ui.shell.about import About
from tessera.ui.shell.application import watch_file_open_events
from tessera.ui.shell.crashes import report_crash


def test_an_unexpected_error_keeps_the_work_and_logs_none_of_it(app, tmp_path):
    app.write("my secret plot")
    try:
        {}[app.document.text()]
    except KeyError as error:
        for _ in range(2):
            report_crash(error, tmp_path / "home", app.window)
    log = (tmp_path / "home" / "errors.log").read_text()
    assert "KeyError" in log and "secret" not in log and str(tmp_path) not in log
    assert any("my secret plot" in path.read_text() for path in tmp_path.glob("home/recovery/*/*.json"))
    [box] = app.window.findChildren(QMessageBox)
    app.until(box.isVisible)


def test_the_file_open_event_of_macos(app, tmp_path):
    path = tmp_path / "Łódź 猫.txt"
    path.write_text("opened")
    watch_file_open_events(app.window)
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(QUrl.fromLocalFile(path)))
    app.settle()
    assert app.document.text() == "opened"


def test_about_shows_the_licences(app):
    app.trigger("about")
    about = app.window.findChild(About)
    assert "LGPL" in about.text.toPlainText() and about.names.count() > 8


def test_controls_have_names_and_shortcuts_are_unique(app):
    for name in app.window.side.titles:
        app.pane(name)
    for field in app.window.findChildren(QComboBox) + app.window.findChildren(QAbstractSpinBox):
        assert field.accessibleName()
    shown = (each for each in app.window.findChildren(QAbstractButton) if each.isVisible())
    assert all(each.text() or each.accessibleName() or each.toolTip() for each in shown)
    keys = [key.toString() for action in app.window.actions() for key in action.shortcuts()]
    assert sorted(keys) == sorted(set(keys))
