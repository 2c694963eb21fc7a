from PySide6.QtWidgets import QToolButton


def test_chat_counts_framing_on_its_own_line(app):
    pane = app.pane("chat")
    app.click_button("Remove this message", pane.rows[0])
    app.settle()
    assert pane.key.accessibleDescription().splitlines() == ["Text: 2", "Framing (markers and roles): 6"]
    app.pick(pane.format, "ChatML (qwen3)")
    assert (pane.chips.chips[0].text, pane.chips.chips[0].look) == ("<|im_start|>", "special")


def test_a_removed_message_cannot_be_clicked_again(app):
    pane = app.pane("chat")
    remove = pane.rows[0].findChild(QToolButton)
    app.click(remove)
    assert not remove.isVisible() and len(pane.rows) == 1


def test_harmony_shows_its_own_system_message_and_then_the_instructions(app):
    pane = app.pane("chat")
    chips = pane.chips.chips
    roles = [chips[place + 1].text for place, chip in enumerate(chips) if chip.starts_line]
    assert roles == ["system", "developer", "user", "assistant"]
    assert pane.key.accessibleDescription().splitlines()[0] == "Text: 8"
    assert "harmony’s own message" in pane.key.accessibleDescription()
