from PySide6.QtWidgets import QApplication


def test_the_strip_is_linked_both_ways_and_copies_ids(app, moby):
    app.trigger("explore")
    app.write("The cats sit.")
    strip = app.window.strip
    assert [chip.text for chip in strip.view.chips] == ["The", "·cats", "·sit", "."]
    assert strip.view.selection == range(3, 4)
    app.click_chip(strip.view, 1)
    app.press("Shift+Right", strip.view)
    assert app.editor.textCursor().selectedText() == " cats sit"
    app.settle()
    assert app.window.status.details.text().endswith(", 2 tokens")
    app.click(strip.copy_button)
    app.settle()
    assert QApplication.clipboard().text() == "[28854, 2353]"
    app.pick(strip.mode, "IDs")
    assert strip.view.chips[0].text == "976"
    app.write(moby[:30_000] + " cats")
    assert strip.view.chips[strip.view.selection[0]].text == "28854"
