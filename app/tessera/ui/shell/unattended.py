"""Drawing for the command line: PDFs, and the part of `tessera check` that needs Qt."""

import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QApplication

from tessera.documents.reading import stream_text_from
from tessera.selfcheck.checks import Check, expect
from tessera.services import Services
from tessera.training.sources import Preset, preset, train_source
from tessera.ui.shell.application import dispose, make_application
from tessera.ui.shell.main_window import MainWindow
from tessera.ui.widgets.printing import pdf_from_html
from tessera.ui.widgets.theme import load_reading_font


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
    yield "window", partial(_in_window, _tiles, services)
    yield "panes", partial(_in_window, _panes, services)
    yield "chart", partial(_in_window, _chart, services)
    yield "PDF export", _pdf


def _wait(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents, 20)
        time.sleep(0.005)


def _in_window(check: Callable[[MainWindow], str], services: Services) -> str:
    # A home that cannot exist: the check neither touches the user's work nor needs anything writable.
    window = MainWindow(Services(Path(sys.executable) / "no home", services.catalog))
    window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    window.show()
    workspace = window.workspace
    try:
        _wait(lambda: workspace.document.counted or workspace.tokenizer_problem)
        expect(workspace.document.counted, workspace.tokenizer_problem or "the sample was not counted")
        return check(window)
    finally:
        window.close()
        dispose(window)


def _tiles(window: MainWindow) -> str:
    with_tiles = window.area.tabs.editor().grab().toImage()
    window.workspace.set_view(highlight=False)
    expect(with_tiles != window.area.tabs.editor().grab().toImage(), "no tiles were painted")
    return f"drew {window.status.tokens.text()}"


def _panes(window: MainWindow) -> str:
    for name in window.side.titles:
        expect(not window.side.open(name).grab().isNull(), f"the {name} pane did not draw")
    expect(window.modes.show_lessons().cards, "no lessons are listed")
    return ", ".join(window.side.titles)


def _chart(window: MainWindow) -> str:
    from tessera.ui.panes.training.chart import ChartFormat, MergeChart

    chart = MergeChart(window.workspace)
    chart.setParent(window)
    chart.show()
    empty = chart.rendered(ChartFormat.PNG)
    chart.show_history(train_source(*preset(Preset.LOW)).history)
    expect(
        chart.rendered(ChartFormat.PNG) != empty and b"<svg" in chart.rendered(ChartFormat.SVG),
        "it stayed empty",
    )
    return "drew PNG and SVG"


def _pdf() -> str:
    data = make_pdf("<p>Tessera</p>", "check")
    expect(
        "Tessera" in "".join(stream_text_from(io.BytesIO(data), "check.pdf")), "its text cannot be read back"
    )
    return f"{len(data):,} bytes"
