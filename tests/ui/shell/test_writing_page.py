def test_the_layout_returns_at_the_next_start(launch):
    first = launch()
    for name in ("decodePane", "strip", "outline"):
        first.trigger(name)
    first.window.close()
    window = launch().window
    assert window.side.current == "decode"
    assert window.strip.isHidden()
    assert not window.commands["outline"].isChecked()
