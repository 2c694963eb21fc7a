import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QInputDialog

from references import vocabulary_file
from tessera.tokenizing.bundled import BUNDLED


@pytest.mark.parametrize("name", BUNDLED)
def test_every_pane_with_every_tokenizer(app, name):
    app.use(name)
    app.write("Tokenization of Zoë’s 🦒 鬱")
    app.document.select(0, app.document.length)
    tokenizer = app.workspace.tokenizer
    ids = tokenizer.encode(app.document.text()).tolist()
    assert [token.piece.id for token in app.pane("token").alignment.tokens][:3] == ids[:3]
    browser = app.pane("vocabulary")
    assert browser.model.id_at(browser.table.currentIndex().row()) == ids[0]
    assert app.pane("decode").result.toPlainText() == tokenizer.decode(ids)
    compare = app.pane("compare")
    compare.include(name)
    app.settle()
    assert len(compare.side_by_side.rows[0].chips.chips) == len(ids)
    compare.views.setCurrentIndex(1)
    app.settle()
    assert compare.figures.chart.bars[0].value == len(ids)
    compare.views.setCurrentIndex(2)
    app.settle()
    assert len(compare.languages.chart.bars) >= 25


def test_the_browser_searches_sorts_marks_and_exports(app, tmp_path, qtmodeltester):
    app.use("gpt2")
    app.write("a cat, a cat and a dog")
    browser = app.pane("vocabulary")
    browser.in_document.click()
    browser.table.sortByColumn(7, Qt.SortOrder.DescendingOrder)
    app.settle()
    app.fill(browser.search, "cat")
    qtmodeltester.check(browser.model)
    assert [browser.model.index(0, column).data() for column in range(8)] == [
        "3797", "·cat", "Ġcat", "20 63 61 74", "4", "word start", "Latin", "2",
    ]  # fmt: skip
    app.click(browser.table.viewport(), browser.table.visualRect(browser.model.index(0, 1)).center())
    assert app.document.marked_id == 3797
    for expected in ((1, 5), (8, 12), (1, 5)):
        app.click(browser.next)
        assert app.document.selection == expected
    app.press("Ctrl+C", browser.table)
    assert "3797\t·cat" in QApplication.clipboard().text()
    app.choose_file(tmp_path / "rows.json")
    browser.export("json")
    app.settle()
    assert json.loads((tmp_path / "rows.json").read_bytes())[0]["count"] == 2
    app.document.select(21, 21)
    app.trigger("lookUp")
    app.settle()
    assert browser.model.id_at(browser.table.currentIndex().row()) == 3290
    app.pick(browser.by, "Regular expression")
    app.fill(browser.search, "[")
    assert browser.problem.isVisible()


def test_the_inspector_shows_partial_characters_and_replays_merges(app):
    app.use("gpt2")
    app.write("“Hi” there")
    app.document.select(0, 0)
    inspector = app.pane("token")
    assert [(token.piece.data.hex(), token.start, token.end) for token in inspector.alignment.tokens] == [
        ("e280", 0, 2),
        ("9c", 2, 3),
    ]
    app.document.select(7, 7)
    app.settle()
    steps = inspector.explanation
    assert [chip.text for chip in steps.chips.chips] == ["·there"] and len(steps.tree.nodes()) == 11
    app.press("Home", steps.slider)
    assert [chip.text for chip in steps.chips.chips] == list("·there")
    assert "1318" in [chip.caption for chip in inspector.variants.chips]  # " There"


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


def test_chat_counts_framing_on_its_own_line(app):
    pane = app.pane("chat")
    app.click_button("Remove this message", pane.rows[0])
    app.settle()
    assert pane.totals.text().splitlines()[:2] == ["Text: 2 tokens", "Framing: 6 tokens (markers and roles)"]
    app.pick(pane.format, "ChatML (qwen3)")
    assert (pane.chips.chips[0].text, pane.chips.chips[0].look) == ("<|im_start|>", "special")


def test_compare_says_what_is_lost_and_leads_to_the_text(app, qtmodeltester):
    app.write("The cats")
    compare = app.pane("compare")
    bert = compare.side_by_side.rows[2]
    assert "lower-cases" in bert.loss.text()
    app.click_chip(bert.chips, 1)
    assert app.document.selection == (4, 8)
    compare.views.setCurrentIndex(1)
    app.settle()
    qtmodeltester.check(compare.figures.model)


def test_adding_renaming_and_removing_a_tokenizer(app, tmp_path, monkeypatch, qtmodeltester):
    (tmp_path / "small.tiktoken").write_bytes(
        b"\n".join(vocabulary_file("r50k_base.tiktoken").splitlines()[:900])
    )
    monkeypatch.setattr(QInputDialog, "getItem", lambda *_: ("gpt2", True))
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("<b>mine", True))
    app.choose_file(tmp_path / "small.tiktoken")
    dialog = app.window.dialogs.library()
    app.click_button("Add a file…", dialog)
    app.settle()
    assert app.workspace.tokenizer.size == 900
    qtmodeltester.check(dialog.model)
    app.click_button("Rename…", dialog)
    app.settle()
    assert app.window.choosers.tokenizer.currentText() == app.workspace.tokenizer.name == "<b>mine"
    app.answer("Remove")
    app.click_button("Remove…", dialog)
    assert app.workspace.tokenizer_name == "o200k_base" and not dialog.model.rows


def test_unreadable_ids_stay_an_error_under_another_tokenizer(app):
    pane = app.pane("decode")
    app.fill(pane.field, "1 2 abc")
    app.pick(pane.tokenizer, "gpt2")
    assert "“abc”" in pane.problem.text() and not pane.result.toPlainText()
