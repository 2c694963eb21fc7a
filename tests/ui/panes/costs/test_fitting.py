"""Choosing a model, and what the window offers when a manuscript does not fit it."""

import pytest
from PySide6.QtWidgets import QApplication

from tessera.quoting.counting import method_for


@pytest.fixture
def too_long(app, moby):
    app.write(moby[:90_000])
    app.pick(app.window.choosers.model, "gpt-4")
    return app.pane("cost")


def search_models(app, words):
    box = app.window.choosers.model
    box.setFocus()
    app.settle()
    app.type(words, box)
    return box.matches.popup()


@pytest.mark.parametrize(("typed", "chosen"), [("Sonnet 4.5", "claude-sonnet-4-5"), ("gpt-4", "gpt-4")])
def test_return_takes_the_best_match_for_what_was_typed(app, typed, chosen):
    app.press("Return", search_models(app, typed))
    app.settle()
    assert app.workspace.model.name == app.window.choosers.model.currentText() == chosen


def test_a_later_match_can_be_chosen_with_the_arrows(app):
    matches = search_models(app, "anthropic haiku")
    second = matches.model().index(1, 0).data()
    for keys in ("Down", "Return"):
        app.press(keys, matches)
    app.settle()
    assert app.workspace.model.name == second


def test_a_search_that_finds_nothing_keeps_the_model(app):
    before, box = app.workspace.model.name, app.window.choosers.model
    search_models(app, "no such model")
    app.press("Return", QApplication.activePopupWidget() or box)
    assert app.workspace.model.name == box.currentText() == before


def test_split_to_fit_makes_parts_that_leave_room_for_the_reply(app, too_long):
    limit = too_long.report.estimate.limit
    assert app.window.status.fit.text() == f"{too_long.report.estimate.over:,} tokens too long"
    app.click(too_long.view.split)
    app.settle()
    split = app.window.side.pane("cut").split
    assert split.isVisible() and split.budget.value() == limit - 2000 and len(split.parts) > 1
    assert all(len(app.workspace.tokenizer.encode(part.text)) + 2000 <= limit for part in split.parts)


def test_models_that_fit_are_listed_cheapest_first(app, too_long):
    app.click(too_long.view.fitting)
    app.settle()
    rows = too_long.models.model.rows
    costs = [cells[4].value for _, cells in rows]
    assert too_long.models.isVisible() and len(rows) > 100 and costs == sorted(costs)
    assert "gpt-4" not in dict(rows)


def test_the_outline_follows_the_cursor(app, too_long):
    outline, start = app.window.outline, app.document.sections[4].start
    app.document.select(start + 5, start + 5)
    app.settle()
    assert outline.tree.currentItem() is outline.items[4]


def test_the_outline_adds_up_to_the_cost_tabs_count_for_claude(app, too_long):
    pytest.importorskip("ctok")
    app.pick(app.window.choosers.model, "claude-sonnet-5")
    assert app.document.sections_counter == method_for(app.workspace.model).counter
    assert sum(section.tokens for section in app.document.sections) == too_long.report.job.draft > app.total


def test_the_outline_puts_no_price_on_another_tokenizers_count(app, too_long):
    outline = app.window.outline
    assert "$" in outline.total.text() and "$" in outline.items[1].text(3)
    app.use("bytes")
    assert "$" not in outline.total.text() + outline.items[1].text(3)
