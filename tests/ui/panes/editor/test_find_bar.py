def test_find_and_replace(app):
    app.write("🦒 cat Cat concat cat")
    app.press("Ctrl+Home")
    app.trigger("replace")
    bar = app.window.area.find_bar
    app.fill(bar.wanted, "cat")
    assert (bar.outcome.text(), app.document.selection) == ("1 of 4", (3, 6))
    app.press("Shift+Return", bar.wanted)
    assert bar.outcome.text() == "4 of 4"
    bar.whole_words.click()
    bar.match_case.click()
    app.fill(bar.replacement, r"\1dog")
    app.click(bar.replace_button)
    app.settle()
    assert app.document.text() == r"🦒 cat Cat concat \1dog"
    bar.match_case.click()
    app.click(bar.replace_all_button)
    app.settle()
    assert app.document.text() == r"🦒 \1dog \1dog concat \1dog"
    app.press("Ctrl+Z")
    assert app.document.text() == r"🦒 cat Cat concat \1dog"


def test_a_straight_apostrophe_finds_a_curly_one(app):
    app.write("don’t")
    app.trigger("find")
    app.fill(app.window.area.find_bar.wanted, "don't")
    assert app.document.selection == (0, 5)


def test_escape_in_the_text_closes_the_find_bar(app):
    app.trigger("find")
    assert app.window.area.find_bar.isVisible()
    app.press("Esc")
    assert app.window.area.find_bar.isHidden()
