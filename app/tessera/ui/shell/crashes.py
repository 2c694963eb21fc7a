"""When the program itself is at fault: keep the user's work, write a log, and say so."""

import contextlib
import datetime
import platform
import traceback
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from tessera import __version__
from tessera.language import tr
from tessera.ui.shell.main_window import MainWindow

_LARGEST_LOG = 1_000_000


def report_crash(error: BaseException, home: Path, window: MainWindow | None) -> None:
    if window:
        with contextlib.suppress(Exception):
            window.area.autosave.write_pending(now=True)
    fault = describe_without_text(error)
    details = f"{_log_heading()}\n{fault}\n\n"
    log = home / "errors.log"
    paragraphs = [
        tr("Something went wrong inside Tessera. Your text is still here: save it, then restart Tessera.")
    ]
    with contextlib.suppress(OSError):
        _add_to_log(log, details)
        paragraphs.append(tr("A log with none of your text in it is at {path}").format(path=log))
    _tell_once(window, fault, "\n\n".join(paragraphs), details)


def describe_without_text(error: BaseException) -> str:
    """The types and places of an error and its causes.

    Nothing more, as a message or a variable could hold the user's words or file names.
    """
    lines = []
    seen: list[BaseException] = []
    cause: BaseException | None = error
    while cause and cause not in seen:
        seen.append(cause)
        lines.append(type(cause).__qualname__)
        for frame, line in traceback.walk_tb(cause.__traceback__):
            module = frame.f_globals.get("__name__")
            lines.append(f"  {module}:{line} in {frame.f_code.co_name}")
        cause = cause.__cause__ or cause.__context__
    return "\n".join(lines)


def _log_heading() -> str:
    now = datetime.datetime.now()
    versions = f"Tessera {__version__}, Python {platform.python_version()}, {platform.system()}"
    return f"{now:%Y-%m-%d %H:%M:%S} {versions}"


def _add_to_log(log: Path, details: str) -> None:
    """Append to the log, or start it afresh once it is large."""
    log.parent.mkdir(parents=True, exist_ok=True)
    full = log.exists() and log.stat().st_size > _LARGEST_LOG
    with log.open("w" if full else "a", encoding="utf-8") as stream:
        stream.write(details)


def _tell_once(window: QWidget | None, fault: str, text: str, details: str) -> None:
    """Show one dialog a run for each fault, or a fault while painting would never let the user save."""
    if window and window.findChild(QMessageBox, fault):
        return
    box = QMessageBox(QMessageBox.Icon.Warning, "Tessera", "", QMessageBox.StandardButton.Ok, window)
    box.setObjectName(fault)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(details)
    if window:
        QTimer.singleShot(0, box, box.open)
    else:
        box.exec()
