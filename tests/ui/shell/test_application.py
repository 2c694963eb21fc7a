from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from tessera.ui.shell.application import watch_file_open_events


def test_the_file_open_event_of_macos(app, tmp_path):
    path = tmp_path / "Łódź 猫.txt"
    path.write_text("opened")
    watch_file_open_events(app.window)
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(QUrl.fromLocalFile(path)))
    app.settle()
    assert app.document.text() == "opened"
