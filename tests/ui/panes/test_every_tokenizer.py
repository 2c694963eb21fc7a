import pytest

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
