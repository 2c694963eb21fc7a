from PySide6.QtCore import QPoint
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QToolTip

from tessera.tokenizing.bundled import BUNDLED
from tessera.ui.panes.editor.cells import LineMeasure, cells
from tessera.ui.widgets.theme import tile_shades


def drawn_cells(app):
    span, layout = app.document.index.between(0, app.document.length), app.document.qt.firstBlock().layout()
    found = cells(span.starts.tolist(), span.ends.tolist(), layout.isValidCursorPosition)
    return [(cell.start, cell.end, len(cell.tokens)) for cell in found]


def point_of(app, position):
    return app.editor.cursorRect(app.document.cursor(position, position)).center() + QPoint(3, 0)


def test_a_glyph_is_never_cut(app):
    app.use("gpt2")
    for text, expected in {
        "鬱蒼": [(0, 1, 3), (1, 2, 3)],
        "a 🦒 b": [(0, 1, 1), (1, 2, 1), (2, 4, 3), (4, 6, 1)],
        "👩\u200d🔬": [(0, 5, 7)],
    }.items():
        app.write(text)
        assert drawn_cells(app) == expected
        assert "\ufffd" not in "".join(chip.text for chip in app.window.strip.view.chips)


def test_the_tile_of_42_lies_on_the_digits(app):
    app.write("שלום 42")
    measure = LineMeasure(app.document.qt.firstBlock().layout().lineAt(0), True)
    [(left, right)], [(word_left, _)] = measure.extents(5, 7), measure.extents(0, 4)
    assert abs(right - left - app.editor.fontMetrics().horizontalAdvance("42")) < 2 and right < word_left


def test_tiles_are_painted_and_can_be_turned_off(app):
    app.write("one two")
    point = point_of(app, 3) - QPoint(0, 4)
    expected = app.window.theme.tile(tile_shades(app.document.index.ids().tolist())[1])
    assert app.editor.viewport().grab().toImage().pixelColor(point) == expected
    app.trigger("highlight")
    plain = app.editor.viewport().grab().toImage()
    assert plain.pixelColor(point) != expected
    app.trigger("whiteSpace")
    assert app.editor.viewport().grab().toImage() != plain
    assert not app.document.qt.firstBlock().layout().formats()


def test_hovering_gives_id_and_bytes_as_plain_text(app):
    app.write("x<b>y")
    point = point_of(app, 2)
    QApplication.sendEvent(app.editor.viewport(), QHelpEvent(QHelpEvent.Type.ToolTip, point, point))
    assert QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText() == "<b\nID 81814\nBytes 3C 62"
    QToolTip.hideText()


def test_the_strip_is_linked_both_ways_and_copies_ids(app, moby):
    app.write("The cats sit.")
    strip = app.window.strip
    assert [chip.text for chip in strip.view.chips] == ["The", "·cats", "·sit", "."]
    assert strip.view.selection == range(3, 4)
    app.click_chip(strip.view, 1)
    app.press("Shift+Right", strip.view)
    assert app.editor.textCursor().selectedText() == " cats sit"
    assert app.window.status.tokens.text() == "4 tokens (2 selected)"
    app.click(strip.copy_button)
    app.settle()
    assert QApplication.clipboard().text() == "[28854, 2353]"
    app.pick(strip.mode, "IDs")
    assert strip.view.chips[0].text == "976"
    app.write(moby[:30_000] + " cats")
    assert strip.view.chips[strip.view.selection[0]].text == "28854"


def test_every_tokenizer_in_the_window(app, catalog):
    for name in BUNDLED:
        app.use(name)
        app.type("so ")
        app.editor.grab()
        assert app.total == len(catalog.load(name).encode(app.document.text()))


def test_special_tokens_only_when_allowed(app):
    app.write("end <|endoftext|> here")
    assert app.total == 9
    app.trigger("allowSpecial")
    assert app.total == 4


def test_the_model_sets_tokenizer_label_and_cost(app):
    app.write("Hello, world!")
    choosers, status = app.window.choosers, app.window.status
    app.pick(choosers.model, "gpt-4")
    assert (choosers.tokenizer.currentText(), choosers.accuracy.text()) == ("cl100k_base", "exact")
    assert status.cost.text() == "Job $0.1201"
    app.use("bytes")
    assert choosers.accuracy.text() != "exact" and status.cost.text() == "Job $0.1201"
    app.pick(choosers.model, "gpt-6.2-sol")
    assert choosers.accuracy.text().startswith("stand-in")
