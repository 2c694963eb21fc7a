"""Real processes that share a user folder. What a window has open is read from its settings."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

# It types, quits, and answers the question about saving only once a file has been handed over.
QUIT_SLOWLY = """
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from tessera.__main__ import main
from tessera.ui.shell.application import make_application
from tessera.ui.shell.reception import Reception
application = make_application([])
def window():
    return next(each for each in application.topLevelWidgets() if each.findChild(Reception))
def quit_():
    window().area.tabs.add()
    window().area.tabs.editor().insertPlainText("unsaved")
    answer()
    window().close()
def answer():
    dialog = application.activeModalWidget()
    if dialog:
        Path("asking").touch()
    if dialog and window().findChild(Reception).unopened:
        next(each for each in dialog.buttons() if each.text().startswith("Don")).click()
    else:
        QTimer.singleShot(20, answer)
QTimer.singleShot(0, quit_)
main()
"""


@pytest.fixture
def start(tmp_path):
    processes = []

    def begin(*names, program=("-m", "tessera"), **options):
        for name in names:
            (tmp_path / name).write_text("some words")
        processes.append(subprocess.Popen([sys.executable, *program, *names], cwd=tmp_path, **options))
        return processes[-1]

    yield begin
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def wait_for_tabs(qtbot, tmp_path):
    def tabs():
        try:
            stored = json.loads((tmp_path / "home" / "settings.json").read_bytes())
        except OSError:
            return []
        return sorted(Path(tab["path"]).name for tab in stored["tabs"])

    return lambda *names: qtbot.waitUntil(lambda: tabs() == sorted(names), timeout=90_000)


def test_files_opened_at_once_share_a_window_and_a_later_one_needs_no_qt(start, wait_for_tabs, qtbot):
    names = ["a.txt", "b.txt", "Łódź 猫.txt"]
    processes = [start(name) for name in names]
    wait_for_tabs(*names)
    qtbot.waitUntil(lambda: [each.poll() for each in processes].count(0) == 2, timeout=60_000)
    later = start("c.txt", program=("-X", "importtime", "-m", "tessera"), stderr=subprocess.PIPE)
    _, imported = later.communicate()
    assert later.returncode == 0
    assert b"PySide6" not in imported
    wait_for_tabs(*names, "c.txt")


def test_after_a_kill_the_next_start_opens_the_window(start, wait_for_tabs):
    first = start("a.txt")
    wait_for_tabs("a.txt")
    first.kill()
    first.wait()
    second = start("b.txt")
    wait_for_tabs("a.txt", "b.txt")
    assert second.poll() is None


@pytest.mark.skipif(sys.platform == "win32", reason="it stops a process with a signal")
def test_a_window_beside_a_hung_one_takes_files_and_then_its_unsaved_work(start, wait_for_tabs, tmp_path):
    first = start("a.txt")
    wait_for_tabs("a.txt")
    first.send_signal(signal.SIGSTOP)
    (recovery,) = (each for each in tmp_path.glob("home/recovery/*") if each.is_dir())
    unsaved = {"version": 2, "text": ["edited"], "path": str(tmp_path / "a.txt")}
    (recovery / "1.json").write_text(json.dumps(unsaved))
    start("b.txt")
    wait_for_tabs("b.txt")
    assert start("c.txt").wait() == 0
    wait_for_tabs("b.txt", "c.txt")
    first.kill()
    first.wait()
    wait_for_tabs("a.txt", "b.txt", "c.txt")


def test_a_file_that_comes_while_the_window_is_quitting_gets_a_new_one(start, wait_for_tabs, qtbot, tmp_path):
    first = start(program=("-c", QUIT_SLOWLY))
    qtbot.waitUntil((tmp_path / "asking").exists, timeout=60_000)
    assert start("a.txt").wait() == 0
    wait_for_tabs("a.txt")
    assert start("b.txt").wait() == 0
    wait_for_tabs("a.txt", "b.txt")
    assert first.poll() is None
