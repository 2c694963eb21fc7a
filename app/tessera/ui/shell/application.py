"""Start the window."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QLoggingCategory, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from tessera import __version__
from tessera.errors import TesseraError
from tessera.services import Services
from tessera.storage.paths import user_home
from tessera.ui.shell.main_window import MainWindow
from tessera.ui.widgets.basics import plain_tooltip


def make_application(argv: list[str]) -> QApplication:
    existing = QApplication.instance()
    application = existing if isinstance(existing, QApplication) else QApplication(argv)
    if application.desktopFileName() == "tessera":
        return application  # already set up
    application.setApplicationName("Tessera")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("tessera")
    application.setStyle("Fusion")
    # Qt reports each script that falls back to another font, which is no fault.
    QLoggingCategory.setFilterRules("qt.text.font.db=false")
    # Every call from Qt into Python waits this long for a busy worker. The default is 5 ms.
    sys.setswitchinterval(0.0003)
    _collect_on_this_thread(application)
    return application


def run_window(argv: list[str]) -> int:
    application, home = make_application(argv), user_home()
    window: MainWindow | None = None

    def on_error(_: object, error: BaseException, __: object) -> None:
        from tessera.ui.shell.crashes import report_crash

        if isinstance(error, TesseraError) and window:
            window.notices.post(str(error))
        else:
            report_crash(error, home, window)

    sys.excepthook = on_error
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would raise it inside some Qt callback
    try:
        window = MainWindow(Services(home), [Path(word) for word in _without_qt_options(argv[1:])])
    except TesseraError as error:
        QMessageBox.critical(None, "Tessera", plain_tooltip(str(error)))
        return 1
    if sys.platform == "darwin":
        watch_file_open_events(window)
    window.appear()
    status = application.exec()
    dispose(window)
    return status


def dispose(window: MainWindow) -> None:
    """Left until Python exits, a chart's parts are torn down in an order that pyqtgraph does not survive."""
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()


def watch_file_open_events(window: MainWindow) -> None:
    """macOS hands over a double-clicked file as an event, not as an argument."""

    class Watcher(QObject):
        def eventFilter(self, _: QObject, event: QEvent) -> bool:
            if isinstance(event, QFileOpenEvent):
                window.area.files.open(Path(event.file()))
            return isinstance(event, QFileOpenEvent)

    if application := QApplication.instance():
        application.installEventFilter(Watcher(window))


def _without_qt_options(words: list[str]) -> list[str]:
    """Qt's options start with a dash, and these take a value."""
    valued = ("-platform", "-platformtheme", "-style", "-display", "-session")
    return [
        word
        for before, word in zip(["", *words], words, strict=False)
        if word[:1] != "-" and before not in valued
    ]


def _collect_on_this_thread(application: QApplication) -> None:
    """Python's cycle collector runs on any thread, and a Qt object freed on a worker crashes Qt."""

    def collect() -> None:
        counts, thresholds = gc.get_count(), gc.get_threshold()
        if counts[0] > thresholds[0]:
            gc.collect(2 if counts[2] > 30 else 1 if counts[1] > thresholds[1] else 0)

    gc.disable()
    timer = QTimer(application, interval=1000)
    timer.timeout.connect(collect)
    timer.start()
