"""How the page looks in Write."""

import pytest
from PySide6.QtCore import QRect

TEXT = "# One\n\nThe cat met Queequeg.\n\nThe end."


def picture_of(app, start, end):
    """What the page shows between two places on one line."""
    left, right = (app.editor.cursorRect(app.document.cursor(place, place)) for place in (start, end))
    return app.editor.viewport().grab(QRect(left.topRight(), right.bottomLeft())).toImage()


def is_marked(app, word):
    start = app.document.text().index(word)
    with_marks = picture_of(app, start, start + len(word))
    app.trigger("highlight")
    without = picture_of(app, start, start + len(word))
    app.trigger("highlight")
    return with_marks != without


def height_of(app, number):
    return app.editor.blockBoundingRect(app.document.qt.findBlockByNumber(number)).height()


@pytest.mark.parametrize(("marks", "cheap_is_marked"), [("tiles", True), ("quiet", True), ("costly", False)])
def test_each_kind_of_mark(app, marks, cheap_is_marked):
    app.write(TEXT)
    app.trigger(f"{marks}Marks")
    assert (is_marked(app, "cat"), is_marked(app, "Queequeg")) == (cheap_is_marked, True)


def test_a_blank_line_has_no_stub(app):
    app.write(TEXT)
    app.trigger("tilesMarks")
    line = app.editor.cursorRect(app.document.cursor(6, 6))
    picture = app.editor.viewport().grab(QRect(line.left(), line.top(), 30, line.height())).toImage()
    assert {picture.pixelColor(x, line.height() // 2).name() for x in range(30)} == {
        app.window.theme.hex("page")
    }


def test_a_heading_is_larger_for_as_long_as_it_is_one_and_that_is_no_edit(app, tmp_path):
    (tmp_path / "a.md").write_bytes(TEXT.encode())
    app.open(tmp_path / "a.md")
    assert height_of(app, 0) > 1.3 * height_of(app, 2)
    assert not app.document.unsaved and not app.document.qt.isUndoAvailable()
    app.document.select(0, 5)
    app.type("It was a dark night, and it rained.")
    app.settle()
    assert height_of(app, 0) == height_of(app, 2)
    assert app.total == len(app.workspace.tokenizer.encode(app.document.text()))


def test_text_past_the_limit_is_as_readable_as_the_rest(app, moby):
    app.write(moby[:60_000])
    app.document.move_cursor(50_000)
    app.settle()
    before = picture_of(app, 50_003, 50_008)
    app.fill(app.pane("cost").form.budget, "100")
    assert app.document.overflow.position() < 50_000 and picture_of(app, 50_003, 50_008) == before


def test_the_pointer_finds_a_words_cost_and_no_id(app):
    app.write(TEXT)
    place = TEXT.index("Queequeg") + 4
    point = app.editor.cursorRect(app.document.cursor(place, place)).center()
    assert app.editor.description_at(point) == "“Queequeg” takes 4 tokens."
