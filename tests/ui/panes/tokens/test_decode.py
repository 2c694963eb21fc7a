from PySide6.QtCore import Qt


def test_decode_reorders_and_names_an_unknown_id(app):
    app.use("gpt2")
    pane = app.pane("decode")
    app.fill(pane.field, "[464, 11875, 1650]")
    start, end = (pane.chips.rects[number].center().toPoint() for number in (1, 0))
    app.qtbot.mousePress(pane.chips.viewport(), Qt.MouseButton.LeftButton, pos=start)
    app.qtbot.mouseMove(pane.chips.viewport(), end)
    app.qtbot.mouseRelease(pane.chips.viewport(), Qt.MouseButton.LeftButton, pos=end)
    app.settle()
    assert pane.result.toPlainText() == " catsThe sit"
    for name, expected in (("Restore", "The cats sit"), ("Reverse", " sit catsThe")):
        app.click_button(name)
        app.settle()
        assert pane.result.toPlainText() == expected
    app.pick(pane.tokenizer, "bytes")
    assert "1650 is not an ID" in pane.problem.text()


def test_unreadable_ids_stay_an_error_under_another_tokenizer(app):
    pane = app.pane("decode")
    app.fill(pane.field, "1 2 abc")
    app.pick(pane.tokenizer, "gpt2")
    assert "“abc”" in pane.problem.text() and not pane.result.toPlainText()


def test_one_unknown_id_leaves_the_rest_readable(app):
    pane = app.pane("decode")
    app.fill(pane.field, "13225 99999999 2375")
    assert pane.result.toPlainText() == "Hello\ufffd world" and "99999999" in pane.problem.text()
