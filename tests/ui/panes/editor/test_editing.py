import random
from functools import partial

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from references import reference_encoder
from tessera.indexing.folds import FOLD

encode = lambda text: reference_encoder("o200k_base")(text)  # noqa: E731


def test_moby_dick_edited_at_start_middle_and_end(app, tmp_path, moby):
    path = tmp_path / "moby.txt"
    path.write_bytes(moby.encode())
    app.open(path)
    for position in (0, len(moby) // 2, len(moby) + 99):
        app.document.select(position, position)
        app.type("Ahoy, 12345 whales")
        for key in ("Return", "Return", "Backspace", "Delete"):
            app.press(key)
        app.commit("🦒")
    app.press("Ctrl+S")
    saved = path.read_bytes().decode()
    assert saved.count("Ahoy, 12345 whales\n🦒") == 3
    assert app.total == len(encode(saved))
    while app.document.qt.isUndoAvailable():
        app.press("Ctrl+Z")
    assert (app.document.text(), app.total) == (moby, len(encode(moby)))


def test_first_start_shows_a_counted_sample(app):
    assert app.total == len(encode(app.document.text())) > 50
    assert "words" in app.window.status.details.text() and "$0.0" in app.window.status.cost.text()


def test_set_plain_text_and_clear_are_followed(app):
    for text in ("Hi.\n\nBye.", "Hi.\n\nBye!", "", "🦒\n"):
        app.editor.setPlainText(text)
        assert app.total == len(encode(text))


def test_half_a_surrogate_pair_keeps_the_index_in_step(app):
    app.write("a🦒b")
    cursor = QTextCursor(app.document.qt)
    cursor.setPosition(2)
    cursor.insertText("x")
    app.use("gpt2")
    assert app.document.index.length == app.document.length == 5


def test_copy_and_paste_keep_no_break_spaces(app):
    app.write("5\u00a0km")
    for key in ("Ctrl+A", "Ctrl+C", "End", "Shift+Return", "Ctrl+V"):
        app.press(key)
    assert app.document.text() == "5\u00a0km\n5\u00a0km"


def test_composing_counts_only_what_is_committed(app):
    app.write("ab cd")
    app.document.select(2, 2)
    QApplication.sendEvent(app.editor, QInputMethodEvent("ねこ", []))
    app.editor.grab()
    assert app.total == 2
    app.commit("猫")
    assert app.document.index.ids().tolist() == encode("ab猫 cd")


def test_one_enormous_line_is_folded_for_display_only(app, tmp_path, moby):
    text = moby[:200_000].replace("\n", " ")
    (tmp_path / "line.txt").write_bytes(text.encode())
    app.open(tmp_path / "line.txt")
    assert app.document.qt.blockCount() > 40 and app.total == len(encode(text))
    fold = app.document.shown_text().index(FOLD)
    app.document.select(fold, fold)
    app.press("Right")
    app.type("X")
    app.press("Backspace")
    app.press("Backspace")
    app.press("Ctrl+S")
    expected = text[: fold - 1] + text[fold:]
    assert (tmp_path / "line.txt").read_bytes().decode() == expected and app.total == len(encode(expected))
    app.press("Ctrl+A")
    app.press("Ctrl+C")
    assert QApplication.clipboard().text() == expected
    QApplication.clipboard().clear()


def test_a_huge_paste_is_marked_while_counting_and_is_one_undo_step(app, moby):
    app.write("start ")
    QApplication.clipboard().setText(moby)
    app.press("Ctrl+V")
    assert "out of date" in app.window.status.tokens.text()
    assert app.total == len(encode("start " + moby))
    app.press("Ctrl+Z")
    assert app.document.text() == "start "
    app.press("Ctrl+V")
    app.click(app.window.status.cancel)
    app.settle()
    assert app.document.text() == "start "


def test_typing_while_a_new_tokenizer_counts_loses_nothing(app, catalog, moby):
    app.write(moby[:300_000])
    catalog.load("gpt2")
    app.workspace.choose_tokenizer("gpt2")
    app.type(" typed meanwhile")
    assert app.total == len(reference_encoder("gpt2")(moby[:300_000] + " typed meanwhile"))


def test_a_million_spaces(app, tmp_path):
    (tmp_path / "spaces.txt").write_text(" " * 1_000_000 + "x")
    app.open(tmp_path / "spaces.txt")
    assert app.total == len(app.workspace.tokenizer.encode(" " * 1_000_000 + "x"))


@pytest.mark.parametrize("on_editor", [True, False])
def test_dropping_a_file_opens_it(app, tmp_path, on_editor):
    (tmp_path / "a.txt").write_text("dropped")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "a.txt")])
    rest = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    target = app.editor.viewport() if on_editor else app.window
    QApplication.sendEvent(target, QDragEnterEvent(QPointF(9, 9).toPoint(), *rest))
    QApplication.sendEvent(target, QDropEvent(QPointF(9, 9), *rest))
    app.settle()
    assert [document.text() for document in app.window.area.tabs.documents()] == ["dropped"]


def test_the_document_knows_the_selection_after_any_undo(app):
    app.write("a whale and a whale and line")
    document = app.document
    chance = random.Random(1)
    for _ in range(1500):
        start = chance.randrange(document.length + 1)
        end = min(document.length, start + chance.choice([0, 3]))
        actions = [
            partial(document.select, start, end),
            partial(document.replace, start, end, chance.choice(["", "xyz"])),
            partial(document.rewrite, document.text(0, start) + "qrs" + document.text(end)),
            *(partial(app.press, keys) for keys in ("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z")),
        ]
        chance.choice(actions)()
        cursor = app.editor.textCursor()
        assert document.selection == (cursor.selectionStart(), cursor.selectionEnd())
