from PySide6.QtWidgets import QApplication

from tessera.tokenizing.bundled import BUNDLED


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
