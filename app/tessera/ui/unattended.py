"""Drawing for the command line: PDFs, and the part of `tessera check` that needs Qt."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QApplication

from tessera.ui.application import make_application
from tessera.ui.main_window import MainWindow
from tessera.ui.theme import load_reading_font
from tessera.ui.widgets.printing import pdf_from_html
from tessera.workflows.self_test import Check, expect
from tessera.workflows.services import Services


def drawing_application() -> QApplication:
    """For commands that draw without showing anything, on Linux even with no display."""
    headless = sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & set(
        os.environ
    )
    return make_application(["tessera", "-platform", "offscreen"] if headless else ["tessera"])


def make_pdf(html: str, title: str) -> bytes:
    drawing_application()
    load_reading_font()
    return pdf_from_html(html, title)


def window_checks(services: Services) -> Iterator[Check]:
    drawing_application()
    yield "window", partial(_window, services)


def _wait(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents, 20)
        time.sleep(0.005)


def _window(services: Services) -> str:
    # A home that cannot exist: the check neither touches the user's work nor needs anything writable.
    window = MainWindow(Services(Path(sys.executable) / "no home", services.catalog))
    window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    window.show()
    workspace = window.workspace
    try:
        _wait(lambda: workspace.document.counted or workspace.tokenizer_problem)
        expect(workspace.document.counted, workspace.tokenizer_problem or "the sample was not counted")
        with_tiles = window.area.tabs.editor().grab().toImage()
        workspace.set_view(highlight=False)
        expect(with_tiles != window.area.tabs.editor().grab().toImage(), "no tiles were painted")
        return f"drew {window.status.tokens.text()}"
    finally:
        window.close()
