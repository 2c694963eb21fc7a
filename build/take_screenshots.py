"""Take the manual's pictures from the real window. Run it on a display of 1366×768 or more."""

import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication, QTabBar, QWidget

from _environment import ROOT
from tessera.indexing.positions import Position
from tessera.services import Services
from tessera.storage import samples
from tessera.storage.settings import PaneName, ThemeMode
from tessera.training.sources import Preset
from tessera.ui.panes.training.wizard import TrainingWizard
from tessera.ui.shell.application import make_application
from tessera.ui.shell.main_window import MainWindow

_IMAGES = ROOT / "docs" / "images"


def _settle(window: MainWindow) -> None:
    quiet_since = time.monotonic()
    while time.monotonic() - quiet_since < 0.8:
        QApplication.processEvents()
        time.sleep(0.01)
        if not window.tasks.idle:
            quiet_since = time.monotonic()


def _take(window: MainWindow, name: str, widget: QWidget | None = None) -> None:
    _settle(window)
    (widget or window).grab().save(str(_IMAGES / f"{name}.png"))


def _pane(window: MainWindow, name: str, picture: str, view: int = 0) -> None:
    if tabs := window.side.open(PaneName(name)).findChild(QTabBar):
        tabs.setCurrentIndex(view)
    _take(window, picture, window.side)


def _writer(window: MainWindow, folder: Path) -> None:
    book = folder / "Moby-Dick.txt"
    book.write_bytes(samples.book().encode())
    window.area.files.open(book)
    _settle(window)
    document = window.workspace.document
    document.select(Position(29), Position(37))
    _take(window, "main")
    window.workspace.choose_model("gpt-4o")
    _settle(window)
    if document.overflow:
        document.move_cursor(Position(document.overflow.position()))
    _take(window, "overflow")
    window.workspace.services.settings.favourites = [
        "gpt-6.2-sol",
        "claude-sonnet-5-5",
        "gemini-4-neon",
        "mistral-large-4",
    ]
    _pane(window, "cost", "models", 1)
    _pane(window, "cut", "cut")
    window.area.tabs.remove(document)


def _tokenizers(window: MainWindow) -> None:
    window.area.show_sample()
    window.area.tabs.remove(window.area.tabs.documents()[0])
    document = window.workspace.document
    place = document.text().index("strawberry") + 2
    document.move_cursor(Position(place))
    for name, picture, view in (
        ("token", "inspector", 0),
        ("vocabulary", "vocabulary", 0),
        ("compare", "compare", 0),
        ("compare", "languages", 2),
        ("chat", "chat", 0),
    ):
        _pane(window, name, picture, view)
    window.side.open(PaneName.TOKEN)
    window.theme.set_mode(ThemeMode.DARK)
    _take(window, "editor-dark")
    window.theme.set_mode(ThemeMode.LIGHT)


def _learning(window: MainWindow) -> None:
    wizard = TrainingWizard(window.workspace, window)
    wizard.show()
    wizard.corpus.choices[Preset.LOW].click()
    for _ in range(2):
        wizard.next()
        _settle(window)
    wizard.run.viewer.stepper.slider.setValue(3)
    wizard.run.viewer.stepper.word.setText("lowest")
    _take(window, "training", wizard)
    wizard.reject()
    classroom = window.modes.show_lessons()
    window.modes.set_projector(True)
    classroom.open(classroom.lessons[3])
    _settle(window)
    if classroom.player:
        classroom.player.go(3)
        if check := classroom.player.check:
            check.field.setText("s + t")
            check.submit()
    _take(window, "lesson")


if __name__ == "__main__":
    _IMAGES.mkdir(exist_ok=True)
    application = make_application([])
    with tempfile.TemporaryDirectory() as scratch:
        main_window = MainWindow(Services(Path(scratch)))
        main_window.theme.set_mode(ThemeMode.LIGHT)
        main_window.resize(1360, 740)
        main_window.show()
        _writer(main_window, Path(scratch))
        _tokenizers(main_window)
        _learning(main_window)
        main_window.close()
