from PySide6.QtWidgets import QMessageBox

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
