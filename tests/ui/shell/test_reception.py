from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tessera.storage.hand_over import HandOver, Patience
from tessera.ui.shell.reception import Reception


@pytest.fixture
def reception(app, tmp_path):
    hand_over = HandOver(tmp_path / "home")
    hand_over.offer([])
    yield Reception(hand_over, app.window, app.window.area)
    hand_over.leave()


@pytest.fixture
def draft(tmp_path):
    path = tmp_path / "draft.txt"
    path.write_text("handed over")
    return path


def second_start(app, *paths, patience=50):
    """Whether the window took the paths."""
    hand_over = HandOver(app.workspace.services.home, Patience(patience, patience))
    with ThreadPoolExecutor(1) as pool:
        taken = pool.submit(hand_over.offer, list(paths))
        app.until(taken.done)
    hand_over.leave()
    return taken.result()


def test_files_and_folders_become_tabs_and_none_opens_twice(app, reception, draft, tmp_path):
    folder = tmp_path / "Глава"
    folder.mkdir()
    (folder / "1.txt").write_text("one")
    assert second_start(app, draft, folder)
    app.settle()
    assert second_start(app, draft)
    assert [each.origin.path for each in app.window.area.tabs.documents()] == [draft, folder]
    assert app.document.text() == "handed over"


def test_a_start_with_no_file_restores_the_window_as_it_was(app, reception):
    app.window.setWindowState(Qt.WindowState.WindowMaximized | Qt.WindowState.WindowMinimized)
    assert second_start(app)
    assert app.window.windowState() == Qt.WindowState.WindowMaximized
    assert len(app.window.area.tabs.documents()) == 1


def test_a_file_waits_for_a_dialog_to_close(app, reception, draft):
    app.trigger("about")
    assert second_start(app, draft)
    assert reception.unopened == [draft]
    app.press("Esc", QApplication.activeModalWidget())
    app.until(lambda: app.document.origin.path == draft)
    assert reception.unopened == []


def test_a_closed_window_takes_nothing(app, reception, draft):
    app.quit_without_saving()
    assert not second_start(app, draft, patience=0.5)
