from decimal import Decimal

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from manuscripts import book_docx
from tessera.documents.reading import read_document
from tessera.pricing.charges import Usage, charges_for
from tessera.ui.panes.costs.price_dialogs import ModelDialog


@pytest.fixture
def book(app, tmp_path, moby):
    path = tmp_path / "book.docx"
    path.write_bytes(book_docx(moby))
    app.open(path)
    return path


def test_a_manuscript_from_opening_to_reports(app, book, tmp_path):
    original, outline, cost = book.read_bytes(), app.window.outline, app.pane("cost")
    sections = app.job.shares
    assert outline.isVisible() and not app.notices
    assert sum(section.tokens for section in sections) == app.total == app.quote.draft_tokens

    outline.tree.setCurrentItem(outline.items[1])
    app.press("Space", outline.tree)
    app.settle()
    assert app.quote.draft_tokens == app.total - sections[1].tokens
    app.document.select(40, 40)
    app.type("so ")
    app.settle()
    assert outline.items[1].checkState(0) == Qt.CheckState.Unchecked and "never changed" in app.notices
    app.click_button("All", outline)

    app.pick(app.window.model_chooser.box, "gpt-4o")
    assert cost.card.verdict.text() == f"{app.total + 2000 - 128_000:,} tokens too long"
    app.click(cost.trouble.jump)
    app.editor.grab()
    assert len(app.workspace.tokenizer.encode(app.document.text(0, app.document.selection[0]))) == 126_000

    for kind, action in zip(("pdf", "csv", "html"), cost.export.menu().actions(), strict=True):
        app.choose_file(tmp_path / f"report.{kind}")
        action.trigger()
        app.settle()
        assert "Loomings" in read_document(tmp_path / f"report.{kind}").text

    cut = app.pane("cut")
    app.pick(cut.words.kind, "Names")
    app.press("Down", cut.words.table)
    app.settle()
    assert app.editor.textCursor().selectedText() in ("Queequeg", "Ahab")
    app.pane("cost").trouble.split.click()
    requests = app.pane("requests")
    app.choose_file(tmp_path)
    for _ in range(2):
        app.click(requests.save_button)
        app.settle()
    saved = [path.read_bytes().decode() for path in sorted((tmp_path / "book requests 2").iterdir())]
    assert (
        "".join(text.removeprefix(f"Part {number} of 2\n\n") for number, text in enumerate(saved, 1))
        == app.document.text()
    )

    for name in ("book.docx", "book.md"):
        app.choose_file(tmp_path / name)
        app.trigger("save")
    assert book.read_bytes() == original and read_document(tmp_path / "book.md").text == app.document.text()


def test_a_clean_up_saves_what_it_says_and_is_one_undo_step(app, qtmodeltester):
    text = "🦒 one  two   three\n\n\n\n\nfour  five"
    app.write(text)
    before, cut = app.total, app.pane("cut")
    cut.views.setCurrentIndex(2)
    app.settle()
    qtmodeltester.check(cut.clean_ups.examples)
    saving = cut.clean_ups.model.rows[1][1][2].value
    app.click(cut.clean_ups.apply_button)
    assert (app.document.text(), app.total) == ("🦒 one two three\n\nfour five", before - saving)
    app.press("Ctrl+Z")
    assert app.document.text() == text


def test_front_matter_is_counted_until_switched_off(app):
    app.write("---\ntitle: x\n---\nHello, world!")
    cost = app.pane("cost")
    assert app.quote.draft_tokens == app.total and cost.form.sending.skip_notes.isEnabled()
    cost.form.sending.skip_notes.click()
    app.settle()
    assert app.quote.draft_tokens == 4
    app.document.select(17, 22)
    app.pick(cost.form.sending.scope, "The selection")
    assert app.quote.draft_tokens == 1


def test_all_models_favourites_prices_and_currency(launch, qtmodeltester):
    app = launch()
    table = app.pane("models").list
    assert all(cells[2].text != "…" for _, cells in table.model.rows)
    app.fill(table.search, "anthropic")
    qtmodeltester.check(table.model)
    table.table.show_row(5)
    name = table.current()
    app.click(table.star_button)
    assert table.model.rows[0][0] == app.window.model_chooser.box.itemData(0) == name

    cost = app.pane("cost")
    cost.prices.edit_model()
    dialog = app.window.findChild(QDialog)
    for text in ("1,234", "1234,5"):
        app.fill(dialog.input, text)
        app.click_button("Save", dialog)
    app.settle()
    cost.prices.menu().actions()[-1].trigger()
    dialog = next(each for each in app.window.findChildren(QDialog) if each.isVisible())
    app.fill(dialog.symbol, "kr")
    app.fill(dialog.rate, "10")
    app.click_button("Save", dialog)
    app.window.close()
    again = launch()
    assert again.workspace.model.rates.input.at(0) == Decimal("1234.5")
    dollars = again.total * Decimal("0.0012345") + Decimal("0.024")
    assert again.label("jobCost").text() == f"Job kr\u00a0{10 * dollars:.2f}"


def test_a_folder_shows_its_files(app, tmp_path):
    for name in ("1.txt", "2.md"):
        (tmp_path / name).write_text("# A\n\n🦒 text", "utf-8")
    app.open(tmp_path)
    assert [(each.title, each.depth, each.start) for each in app.document.sections] == [
        ("1.txt", 0, 0),
        ("A", 1, 0),
        ("2.md", 0, 13),
        ("A", 1, 13),
    ]


def test_files_and_ticks_outlive_a_wholesale_edit_and_a_restart(launch, tmp_path):
    (tmp_path / "book").mkdir()
    for name in "abc":
        (tmp_path / "book" / f"{name}.txt").write_text(f"Text of {name}. " * 9)
    app = launch(tmp_path / "book")
    sections = app.document.sections
    app.window.outline.items[1].setCheckState(0, Qt.CheckState.Unchecked)
    for keys in ("Ctrl+A", "X", "Ctrl+Z"):
        app.press(keys)
        app.settle()
    assert (app.document.sections, app.document.ticked()) == (sections, [True, False, True])
    app.window.close()
    assert launch().document.ticked() == [True, False, True]


def test_saving_prices_unchanged_changes_no_cost(app):
    job = Usage(input=300_000, reply=1000, passes=3, cached=True, batch=True)

    def dollars(model):
        return sum(charge.dollars for charge in charges_for(model, [job]))

    for name in ("gpt-5.5-pro", "gpt-4.1", "gpt-6.2-sol", "claude-sonnet-5", "grok-4.7", "glm-4.7-flashx"):
        model = app.workspace.services.prices.model(name)
        ModelDialog(app.workspace, model, app.window).store()
        edited = app.workspace.services.prices.model(name)
        assert edited is not model and dollars(edited) == dollars(model)
        assert (edited.title, edited.context) == (model.title, model.context)


def test_a_renamed_chapter_stays_unticked(app):
    app.write("# One\n\nfirst\n\n# Two\n\nsecond")
    app.window.outline.items[1].setCheckState(0, Qt.CheckState.Unchecked)
    app.document.select(19, 19)
    app.type(" more")
    assert app.job.requests[0].text == "# One\n\nfirst\n\n"
    assert app.document.ticked() == [True, False]
