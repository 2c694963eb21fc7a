import json

import pytest
from PySide6.QtCore import QPoint, Qt

TEXT = """# The Quay

The ferry was late again that day.

An Interlude

Gulls stood about on the roofs.

# A Note Found in a Bottle

Send help to the northern island.

# The Storm

The wind rose shortly after midnight.
"""


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book.md").write_text(TEXT)
    return tmp_path / "book.md"


def chapters(app):
    app.settle()
    return [section.title for section in app.document.sections if section.kind == "chapter"]


def choose(app, text, row=0):
    outline = app.window.outline
    app.click(outline.tree.viewport(), outline.tree.visualItemRect(outline.items[row]).center())
    app.click_button("Correct or compare the outline")
    action = next(action for action in outline.menu.actions() if action.text() == text)
    app.click(outline.menu, outline.menu.actionGeometry(action).center())
    app.settle()


def figures(app):
    app.settle()
    return [item.text(3) for item in app.window.outline.items]


def test_corrections_are_remembered_and_the_command_line_follows_them(launch, tessera, book):
    first = launch(book)
    choose(first, "This Is Not a Chapter", row=1)
    first.document.move_cursor(TEXT.index("Interlude"))
    first.trigger("startChapter")
    corrected = ["The Quay", "An Interlude", "The Storm"]
    assert chapters(first) == corrected and not first.document.unsaved and first.document.changes is None
    first.window.close()
    book.write_text("For my mother.\n\n" + TEXT)
    again = launch()
    assert chapters(again) == corrected
    sections = json.loads(tessera("outline", book, "--json")[1])["sections"]
    assert [each["title"] for each in sections if each["kind"] == "chapter"] == corrected
    choose(again, "Forget My Corrections")
    assert chapters(again) == ["The Quay", "A Note Found in a Bottle", "The Storm"]


def test_an_untitled_texts_corrections_are_stored_when_it_is_saved(app, tmp_path):
    app.write(TEXT)
    choose(app, "This Is Front or Back Matter", row=2)
    app.choose_file(tmp_path / "saved.md")
    app.trigger("save")
    app.trigger("close")
    app.open(tmp_path / "saved.md")
    assert chapters(app) == ["The Quay", "A Note Found in a Bottle"]


def test_typing_shows_as_a_change_and_only_that_chapter_can_be_ticked(app, book):
    app.open(book)
    assert app.window.outline.tree.isColumnHidden(3)
    app.press("Ctrl+End")
    app.type("It blew hard.")
    assert figures(app) == ["", "", "+3"]
    assert app.window.outline.comparison.text() == "Since it was opened: +3 words."
    app.click_button("Tick what changed")
    assert [item.checkState(0) == Qt.CheckState.Checked for item in app.window.outline.items] == [
        False,
        False,
        True,
    ]
    assert app.job.requests[0].text.startswith("# The Storm")


def test_another_draft_can_be_compared(app, book, tmp_path):
    june = "<h1>The Quay</h1><p>The ferry was late again that day."
    june += "<h1>The Storm</h1><p>The wind rose shortly after midnight."
    (tmp_path / "june.html").write_text(june)
    app.open(book)
    app.choose_file(tmp_path / "june.html")
    choose(app, "Compare with Another Draft…")
    assert figures(app) == ["+8", "new", ""]
    assert app.window.outline.comparison.text() == "Against june.html: +20 words."
    choose(app, "Stop Comparing")
    assert app.document.changes is None and not app.window.outline.comparison.isVisible()


def test_a_click_on_a_box_leaves_the_page_where_it_is(app, moby):
    app.write(moby[:90_000])
    app.document.select(0, 0)
    tree = app.window.outline.tree
    row = tree.visualItemRect(app.window.outline.items[3])
    app.click(tree.viewport(), QPoint(row.left() + 10, row.center().y()))
    assert not app.document.ticked()[3] and app.document.selection == (0, 0)
    app.click(tree.viewport(), QPoint(row.left() + 70, row.center().y()))
    assert app.editor.firstVisibleBlock().text().startswith("CHAPTER 4.")
    assert app.job.requests[0].title == "What is ticked"


def test_a_chapter_stays_unticked_when_its_new_title_is_given_up(launch, tmp_path):
    (tmp_path / "a.md").write_text("# One\n\nfirst\n\n# Two\n\nsecond")
    app = launch(tmp_path / "a.md")
    app.document.tick([1], False)
    app.window.area.keeper.store_pending()
    app.document.select(19, 19)
    app.type(" again")
    app.settle()
    app.quit_without_saving()
    assert launch().document.ticked() == [True, False]


def test_a_file_of_one_chapter_takes_one_row_and_the_headings_are_whole(app, tmp_path):
    (tmp_path / "book").mkdir()
    for name in "ab":
        (tmp_path / "book" / f"{name}.md").write_text(f"# Chapter {name}\n\nText.")
    app.open(tmp_path / "book")
    tree = app.window.outline.tree
    assert [tree.visualItemRect(item).isValid() for item in tree.rows] == [True, False, True, False]
    assert tree.columnWidth(1) >= tree.header().sectionSizeHint(1)
