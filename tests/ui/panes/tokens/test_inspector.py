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
    assert [chip.text for chip in steps.chips.chips] == ["·there"] and len(steps.tree.roots[0].family()) == 11
    app.press("Home", steps.slider)
    assert [chip.text for chip in steps.chips.chips] == list("·there")
    assert "1318" in [chip.caption for chip in inspector.variants.chips]  # " There"


def test_on_a_sign_the_inspector_offers_words_that_lead_to_the_text(app):
    app.use("gpt2")
    app.write("# An axolotl, an axolotl.")
    app.document.select(0, 0)
    inspector = app.pane("token")
    assert [chip.text for chip in inspector.nearby.chips] == ["·ax", "ol", "ot", "l"]
    app.press("Right", inspector.nearby)
    app.press("Return", inspector.nearby)
    app.settle()
    assert app.editor.textCursor().selectedText() == " ax"
    assert inspector.portrait.chip.text == "·ax" and not inspector.nearby.isVisible()
