"""Process start to a painted window that takes keys, beside a bare PySide6 window."""

import os
import statistics
import subprocess
import sys
import time

import harness  # noqa: F401 (sets a scratch home)

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled
REPORT = """
from PySide6.QtWidgets import QApplication
import os, time
def run(application):
    while not any(w.windowHandle() and w.windowHandle().isExposed() for w in application.topLevelWidgets()):
        application.processEvents()
    application.processEvents()
    print(time.time(), flush=True)
    window = next(w for w in application.topLevelWidgets() if w.isVisible())
    while hasattr(window, "workspace") and not window.workspace.document.counted:
        application.processEvents()
        time.sleep(0.002)
    print(time.time(), flush=True)
    os._exit(0)
QApplication.exec = run
"""
BARE = """
from PySide6.QtWidgets import QMainWindow, QPlainTextEdit
application = QApplication([])
window = QMainWindow()
window.setCentralWidget(QPlainTextEdit("Hello"))
window.resize(1320, 720)
window.show()
application.exec()
"""
OURS = "from tessera.__main__ import main; main()"


def start(script):
    began = time.time()
    printed = subprocess.run([sys.executable, "-c", REPORT + script], capture_output=True, check=True).stdout
    return [(float(moment) - began) * 1000 for moment in printed.split()]


runs = [(start(BARE)[0], *start(OURS)) for _ in range(31)]
bare, usable, counted = map(statistics.median, zip(*runs, strict=True))
print(
    f"usable {usable:.0f} ms, bare {bare:.0f} ms, ratio {usable / bare:.2f}; first tiles at {counted:.0f} ms"
)
