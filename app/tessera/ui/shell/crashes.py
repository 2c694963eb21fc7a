"""When the program itself is at fault: keep the user's work, write a log, and say so."""

import contextlib
import datetime
import platform
import traceback
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from tessera import __version__
from tessera.ui.shell.main_window import MainWindow

_LARGEST_LOG = 1_000_000


def describe_without_text(error: BaseException) -> str:
    """Types and places only. A message or a variable could hold the user's words or file names."""
    lines = [
        f"{datetime.datetime.now():%Y-%m-%d %H:%M:%S} Tessera {__version__}, Python "
        f"{platform.python_version()}, {platform.system()}"
    ]
    seen: list[BaseException] = []
    cause: BaseException | None = error
    while cause and cause not in seen:
        seen.append(cause)
        lines.append(type(cause).__qualname__)
        for frame, line in traceback.walk_tb(cause.__traceback__):
            lines.append(f"  {frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}")
        cause = cause.__cause__ or cause.__context__
    return "\n".join(lines) + "\n\n"


def report_crash(error: BaseException, home: Path, window: MainWindow | None) -> None:
    if window:
        with contextlib.suppress(Exception):
            window.area.autosave.write_pending(now=True)
    details, log = describe_without_text(error), home / "errors.log"
    text = QApplication.translate(
        "Crash",
        "Something went wrong inside Tessera. Your text is still here: save it, then restart Tessera.",
    )
    with contextlib.suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
        with log.open(
            "w" if log.exists() and log.stat().st_size > _LARGEST_LOG else "a", encoding="utf-8"
        ) as stream:
            stream.write(details)
        text += "\n\n" + QApplication.translate(
            "Crash", "A log with none of your text in it is at {0}"
        ).format(log)
    # One dialog a run for each fault, or a fault while painting would never let the user save.
    name = details.partition("\n")[2]
    if window and window.findChild(QMessageBox, name):
        return
    box = QMessageBox(QMessageBox.Icon.Warning, "Tessera", "", QMessageBox.StandardButton.Ok, window)
    box.setObjectName(name)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(details)
    QTimer.singleShot(0, box, box.open) if window else box.exec()
