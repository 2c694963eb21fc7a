import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
TYPE_AND_WAIT = """
import sys
from pathlib import Path
from tessera.storage.paths import user_home
from tessera.ui.shell.application import make_application
from tessera.ui.shell.main_window import MainWindow
from tessera.services import Services
from PySide6.QtCore import QTimer
application = make_application([])
window = MainWindow(Services(user_home()), [Path(sys.argv[1])])
def type_():
    window.area.tabs.editor().insertPlainText("edited ")
    window.area.tabs.add()
    window.area.tabs.editor().insertPlainText("untitled \\u00a0\\U0001f992")
window.area.files.synchronised.connect(lambda _: QTimer.singleShot(50, type_))
window.show()
application.exec()
"""


def python(*words, **options):
    return subprocess.run([sys.executable, *map(str, words)], capture_output=True, timeout=240, **options)


def test_unsaved_work_survives_a_kill(launch, qtbot, tmp_path):
    path = tmp_path / "draft.txt"
    path.write_bytes(b"one\r\ntwo\n")
    with subprocess.Popen([sys.executable, "-c", TYPE_AND_WAIT, path]) as process:
        try:
            qtbot.waitUntil(lambda: len(list(tmp_path.glob("home/recovery/*/*.json"))) == 2, timeout=60_000)
        finally:
            process.kill()
    app = launch()
    edited, untitled = app.window.area.tabs.documents()
    assert (untitled.text(), untitled.unsaved) == ("untitled \u00a0🦒", True)
    assert app.window.area.saver.save(edited) and path.read_bytes() == b"edited one\r\ntwo\n"


def test_commands_read_a_pipe_and_do_not_import_qt(tmp_path):
    unwritable = {name: str(tmp_path / "absent" / "too") for name in ("TMPDIR", "TEMP", "TMP")}
    done = python(
        "-X",
        "importtime",
        "-m",
        "tessera",
        "encode",
        "-",
        input=b"Hello, world!",
        env=os.environ | unwritable,
    )
    assert json.loads(done.stdout) == [13225, 11, 2375, 0]
    assert b"PySide6" not in done.stderr


def test_the_window_starts_without_the_heavy_libraries():
    loaded = (
        python("-c", "import sys, tessera.ui.shell.application; print(*sys.modules)").stdout.decode().split()
    )
    assert "tessera.ui.shell.main_window" in loaded
    assert not {"numpy", "pyqtgraph", "tiktoken", "tokenizers", "regex", "pypdfium2"} & set(loaded)
    assert not {"hashlib", "jinja2", "tessera.pricing.prices", "tessera.tokenizing.catalog"} & set(loaded)
    assert not {"tessera.documents.reading", "tessera.ui.widgets.chips"} & set(loaded)


def test_the_wheel_works_outside_the_checkout(tmp_path):
    built = python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert python("-c", "import tessera; print(tessera.__file__)", cwd=tmp_path / "site").stdout.startswith(
        bytes(tmp_path)
    )
    checked = python("-m", "tessera", "check", "--json", cwd=tmp_path / "site")
    assert checked.returncode == 0 and json.loads(checked.stdout)["ok"], checked.stderr
    assert b"Traceback" not in checked.stderr
