"""Choosing a model, and what the window offers when a manuscript does not fit it."""

import pytest
from PySide6.QtWidgets import QApplication


@pytest.fixture
def too_long(app, moby):
    app.write(moby[:90_000])
    app.pick(app.window.model_chooser.box, "gpt-4")
    return app.pane("cost")


def search_models(app, words):
    box = app.window.model_chooser.box
    box.setFocus()
    app.settle()
    app.type(words, box)
    return box.matches.popup()


@pytest.mark.parametrize(("typed", "chosen"), [("Sonnet 4.5", "claude-sonnet-4-5"), ("gpt-4", "gpt-4")])
def test_return_takes_the_best_match_for_what_was_typed(app, typed, chosen):
    app.press("Return", search_models(app, typed))
    app.settle()
    assert app.workspace.model.name == chosen
    assert app.window.model_chooser.box.currentText() == f"{app.workspace.model.title} (retired)"


def test_a_later_match_can_be_chosen_with_the_arrows(app):
    matches = search_models(app, "anthropic haiku")
    second = matches.model().index(1, 0).data()
    for keys in ("Down", "Return"):
        app.press(keys, matches)
    app.settle()
    assert app.workspace.model.title == second


def test_a_search_that_finds_nothing_keeps_the_model(app):
    before, box = app.workspace.model.title, app.window.model_chooser.box
    search_models(app, "no such model")
    app.press("Return", QApplication.activePopupWidget() or box)
    assert app.workspace.model.title == box.currentText() == before


def test_split_to_fit_makes_parts_that_leave_room_for_the_reply(app, too_long):
    limit = app.quote.fit.limit.tokens
    assert app.window.status.fit.text() == f"{app.quote.fit.over:,} tokens too long"
    app.click(too_long.trouble.split)
    app.settle()
    sizes = [len(app.workspace.tokenizer.encode(request.full_text)) for request in app.job.requests]
    assert len(sizes) > 1 and max(sizes) + 2000 <= limit and not app.label("fitWarning").isVisible()
    assert too_long.form.sending.division.currentText() == "in parts that fit"


def test_models_that_fit_are_listed_cheapest_first(app, too_long):
    app.click(too_long.trouble.fitting)
    app.settle()
    models = app.window.side.pane("models").list
    rows = models.model.rows
    costs = [cells[4].value for _, cells in rows]
    assert models.isVisible() and len(rows) > 10 and costs == sorted(costs)
    assert "gpt-4" not in dict(rows)


def test_the_outline_follows_the_cursor(app, too_long):
    outline, start = app.window.outline, app.document.sections[4].start
    app.document.select(start + 5, start + 5)
    app.settle()
    assert outline.tree.currentItem() is outline.items[4]


def test_the_warning_shows_whichever_pane_was_left_open(launch, tmp_path, moby):
    first = launch()
    first.pick(first.window.model_chooser.box, "gpt-4")
    first.pane("token")
    first.window.close()
    (tmp_path / "long.txt").write_bytes(moby[:90_000].encode())
    app = launch(tmp_path / "long.txt")
    assert app.label("fitWarning").isVisible() and app.document.overflow is not None
    assert app.label("fitWarning").text() == f"{app.total + 2000 - 8192:,} tokens too long"
    app.trigger("write")
    app.pick(app.window.model_chooser.box, "gpt-4o")
    assert not app.label("fitWarning").isVisible() and app.document.overflow is None


def test_split_to_fit_splits_the_selection_and_heeds_special_tokens(app, too_long):
    app.commit("<|endoftext|>")
    app.trigger("allowSpecial")
    app.document.select(50_000, app.document.length)
    app.pick(too_long.form.sending.scope, "The selection")
    app.click(too_long.trouble.split)
    app.settle()
    requests = app.job.requests
    assert "".join(request.text for request in requests) == app.document.text(50_000)
    assert [each.input_tokens for each in app.job.request_quotes] == [
        len(app.workspace.tokenizer.encode(request.full_text, allow_special=True)) for request in requests
    ]


def test_with_claude_every_total_is_claudes(app, too_long):
    pytest.importorskip("ctok")
    of_tiles = app.total
    app.pick(app.window.model_chooser.box, "claude-sonnet-5")
    assert sum(share.tokens for share in app.job.shares) == app.quote.draft_tokens == app.total > of_tiles
    assert f"{app.total:,} tokens" in too_long.receipt.subject.text()
    app.trigger("explore")
    assert app.total < app.quote.draft_tokens and app.label("tokenCount").text().endswith("in o200k_base")


def test_other_tiles_are_named_and_change_no_price(app, too_long):
    def prices():
        return (
            app.label("jobCost").text(),
            app.window.outline.items[1].toolTip(2),
        )

    before = prices()
    app.use("bytes")
    assert prices() == before and "tokens in bytes" in app.label("tokenCount").text()
