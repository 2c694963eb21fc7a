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
