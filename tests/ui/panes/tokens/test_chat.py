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


def test_the_gauge_fills_and_a_small_window_drops_the_oldest_message(app):
    pane = app.pane("chat")
    assert pane.gauge.accessibleDescription() == f"{len(pane.tokens)} of 120 tokens"
    assert not pane.overflow.isVisible()
    app.pick(pane.window_choice, "Window of 40")
    assert pane.gauge.used > pane.gauge.limit == 40
    assert pane.overflow.isVisible() and pane.chips.chips[0].look == "faded"


def test_a_message_grows_with_its_text(app):
    text = app.pane("chat").rows[1].text
    before = text.height()
    app.fill(text, "many words " * 16)
    assert text.height() > before and text.verticalScrollBar().maximum() == 0
