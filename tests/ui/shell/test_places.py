"""Write, Explore and Learn, and what each of them shows."""

import json
import re

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTabBar

from tessera.ui.panes.training.wizard import TrainingWizard

JARGON = re.compile(r"o200k|cl100k|ctok|Separate passes|tiles|Backtab|\bIDs?\b")


@pytest.fixture
def novel(tmp_path, moby):
    path = tmp_path / "novel.txt"
    path.write_bytes(moby.encode())
    return path


def words_in_view(window):
    texts = [each.text() for each in window.findChildren(QLabel) if each.isVisible()]
    texts += [each.text() for each in window.findChildren(QAbstractButton) if each.isVisible()]
    texts += [each.currentText() for each in window.findChildren(QComboBox) if each.isVisible()]
    for bar in window.findChildren(QTabBar):
        texts += map(bar.tabText, range(bar.count() if bar.isVisible() else 0))
    return "\n".join(texts)


def test_the_layout_returns_at_the_next_start(launch):
    first = launch()
    for name in ("outline", "costlyMarks", "decodePane", "strip", "highlight"):
        first.trigger(name)
    first.window.close()
    app = launch()
    assert (app.window.side.current, app.workspace.marks) == ("decode", None) and app.window.strip.isHidden()
    app.trigger("write")
    assert app.workspace.marks == "costly" and not app.window.commands["outline"].isChecked()


@pytest.mark.parametrize(
    ("pane", "place"), [("cost", "write"), ("cut", "write"), ("token", "explore"), ("chat", "explore")]
)
def test_a_remembered_tab_opens_its_place(launch, tmp_path, pane, place):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "settings.json").write_text(json.dumps({"version": 1, "pane": pane}))
    window = launch().window
    assert window.commands[place].isChecked() and window.side.pane(pane).isVisible()


def test_a_writer_reaches_a_price_from_the_first_screen(app, novel):
    assert app.workspace.marks == "tiles"
    app.choose_file(novel)
    app.click_button("Open a manuscript")
    app.settle()
    assert app.workspace.marks == "quiet" and not app.window.page.offers.isVisible()
    assert app.label("jobCost").text() == f"Job {app.quote.total}" and app.quote.draft_tokens > 250_000


def test_a_pupil_reaches_the_chart_in_three_clicks(app):
    app.click_button("Train a tokenizer")
    wizard = app.window.findChild(TrainingWizard)
    for _ in range(2):
        app.settle()
        app.click(wizard.button(wizard.WizardButton.NextButton))
    app.until(lambda: wizard.run.viewer.chart.isVisible())
    wizard.reject()


def test_the_third_offer_leads_to_the_lessons_and_the_toolbar_leads_back(app):
    app.click_button("Start a lesson")
    assert app.window.modes.classroom.isVisible() and app.window.commands["lessons"].isChecked()
    app.click_button("Explore", app.window.toolbar)
    assert app.editor.hasFocus() and app.window.strip.isVisible()


def test_write_counts_with_the_model_whatever_explore_uses(app, catalog):
    app.write("Call me Ishmael.")
    app.use("bytes")
    assert app.total == 16
    app.trigger("write")
    assert app.total == len(catalog.load("o200k_base").encode("Call me Ishmael."))
    app.trigger("explore")
    assert app.total == 16


@pytest.mark.parametrize("model", ["gpt-4", "claude-sonnet-5", "gemini-2.5-pro"])
def test_write_speaks_a_writers_words(app, moby, model):
    app.write(moby[:60_000])
    app.workspace.choose_model(model)
    app.pane("cost").form.more.click()
    for pane in ("cost", "requests", "models", "cut"):
        app.pane(pane)
        assert JARGON.findall(words_in_view(app.window)) == []
    assert not any(JARGON.search(action.shortcut().toString()) for action in app.window.commands)


def test_the_selection_shows_its_words_beside_one_total(app):
    app.write("Call me Ishmael. Some years ago")
    total = app.label("tokenCount").text()
    app.document.select(0, 16)
    app.settle()
    assert app.window.status.details.text() == "Selected: 3 words, 5 tokens"
    assert app.label("tokenCount").text() == total


def test_focus_mode_shows_only_the_page_and_the_count(app, novel):
    app.open(novel)
    window = app.window
    others = [window.menuBar(), window.toolbar, window.outline, window.side, app.label("jobCost")]
    app.press("Ctrl+Shift+F")
    assert not any(each.isVisible() for each in others) and app.label("tokenCount").isVisible()
    app.press("Ctrl+F")
    app.press("Esc", window.area.find_bar.wanted)
    assert window.modes.in_focus and not window.area.find_bar.isVisible()
    app.press("Esc")
    assert all(each.isVisible() for each in others) and not window.commands["focusMode"].isChecked()


def test_the_projector_shows_the_cursor_and_no_price_and_then_goes_back(app, novel):
    app.open(novel)
    app.workspace.choose_model("gpt-4")
    app.document.move_cursor(500_000)
    app.trigger("projector")
    app.settle()
    first, last = app.editor.visible_range()
    assert first <= app.document.selection[0] <= last and app.window.strip.isVisible()
    assert not re.search(r"\$|too long", words_in_view(app.window))
    app.trigger("projector")
    app.settle()
    assert app.window.side.pane("cost").isVisible() and app.label("fitWarning").isVisible()


def test_what_is_typed_after_a_click_on_vocabulary_is_a_search(app):
    app.pane("token")
    bar = app.window.side.tabs.tabBar()
    app.click(bar, bar.tabRect(1).center())
    app.settle()
    assert app.window.side.pane("vocabulary").search.hasFocus()


def test_claudes_marks_are_said_to_be_a_guide(app):
    pytest.importorskip("ctok")
    app.workspace.choose_model("claude-sonnet-5")
    app.settle()
    assert "only a guide" in app.window.status.details.text()
