"""A manuscript that is being written in another program."""

import pytest
from msgspec.structs import replace

from manuscripts import book_docx
from tessera.selfcheck.specimens import saying


def look(app):
    """As two seconds of polling would."""
    for _ in range(2):
        app.settle()
        app.window.area.watcher.look()
    app.settle()


def words_at(app, position):
    return app.document.text(position, position + 40)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "book"
    folder.mkdir()
    (folder / "1.md").write_text("one")
    (folder / "2.docx").write_bytes(saying("two")["docx"])
    return folder


def test_a_novel_is_read_again_and_keeps_its_place_ticks_and_job(app, tmp_path, moby):
    path = tmp_path / "novel.docx"
    story = moby[moby.index("CHAPTER 1.") :][:400_000]
    path.write_bytes(book_docx(story))
    app.open(path)
    document = app.document
    number = next(number for number, each in enumerate(document.sections) if "Chowder" in each.title)
    document.tick([number], False)
    document.set_plan(replace(document.plan, instructions="Give notes."))
    middle = document.text().index("Ramadan, or Fasting")
    document.select(middle, middle + 7)
    app.settle()
    top = words_at(app, app.editor.visible_range()[0])

    revised = story.replace("Call me Ishmael.", "Call me Ishmael, if you must.").replace(
        "Chowder.\n", "Soup.\n"
    )
    path.write_bytes(book_docx(revised + " The end."))
    look(app)
    assert "if you must" in document.text() and not document.unsaved and "reloaded" in app.notices
    assert document.text(*document.selection) == "Ramadan"
    assert words_at(app, app.editor.visible_range()[0]) == top
    unticked = [
        each.title for each, ticked in zip(document.sections, document.ticked(), strict=True) if not ticked
    ]
    assert (unticked, app.quote.plan.instructions) == (["CHAPTER 15. Soup."], "Give notes.")
    assert document.changes.sections[0].figure == "+3"


@pytest.mark.parametrize(
    ("change", "text"),
    [
        (lambda folder: (folder / "1.md").write_text("one more"), "one more\n\ntwo\n"),
        (lambda folder: (folder / "3.txt").write_text("three"), "one\n\ntwo\n\nthree\n"),
        (lambda folder: (folder / "1.md").unlink(), "two\n"),
    ],
    ids=["edited", "added", "deleted"],
)
def test_a_folder_follows_its_files(app, folder, change, text):
    app.open(folder)
    change(folder)
    look(app)
    assert app.document.text() == text


@pytest.mark.parametrize("opened", ["", "2.docx"], ids=["folder", "file"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_half_written_file_is_waited_for(app, folder, opened, share):
    app.open(folder / opened)
    before = app.document.text()
    whole = saying("second")["docx"]
    (folder / "2.docx").write_bytes(whole[: int(len(whole) * share)])
    look(app)
    assert app.document.text() == before and app.document.ready and "keeps the last version" in app.notices
    (folder / "2.docx").write_bytes(whole)
    look(app)
    assert "second" in app.document.text() and "keeps the last" not in app.notices


def test_a_file_that_is_still_growing_is_not_read(app, folder):
    app.open(folder / "1.md")
    app.window.area.watcher._timer.stop()
    for text in ("t", "two", "two and"):
        (folder / "1.md").write_text(text)
        app.window.area.watcher.look()
        app.settle()
        assert app.document.text() == "one"


def test_an_edited_import_is_asked_about(app, folder):
    app.open(folder / "2.docx")
    app.type("my ")
    (folder / "2.docx").write_bytes(saying("theirs")["docx"])
    look(app)
    assert app.document.text() == "my two"
    app.click_button("Load their version")
    app.settle()
    assert app.document.text() == "theirs"


def test_each_tab_has_its_own_notice(app, tmp_path):
    for number in range(5):
        (tmp_path / f"{number}.html").write_text("<p>text<del>gone</del>" if number == 0 else "<p>text")
        app.open(tmp_path / f"{number}.html")
    app.type("x")
    assert "4.html" in app.notices and "deleted text" not in app.notices
    app.window.area.tabs.setCurrentIndex(0)
    assert "deleted text" in app.notices and "4.html" not in app.notices
    app.click_button("Dismiss")
    app.trigger("remarks")
    assert "deleted text" in app.notices


def test_a_guess_is_stated_at_every_opening_and_can_be_changed_for_a_folder(launch, folder):
    russian = "Паром опять опоздал. Она долго стояла на причале и считала чаек."
    (folder / "3.txt").write_bytes(russian.encode("koi8-r"))
    (folder / "4.txt").write_text("café", "utf-8")
    launch(folder).window.close()
    app = launch()
    assert "guessed KOI8-R as the encoding of 3.txt" in app.notices
    app.window.area.files.reload(app.document, "cp1251")
    app.settle()
    assert app.document.text().endswith(russian.encode("koi8-r").decode("cp1251") + "\n\ncafé\n")


def test_emphasis_can_be_switched_on_for_what_is_open(app, tmp_path):
    (tmp_path / "a.html").write_text("<h1>One</h1><p>She was <i>very</i> <b>late</b>.")
    app.open(tmp_path / "a.html")
    assert app.document.text() == "# One\n\nShe was very late."
    app.trigger("keepEmphasis")
    app.settle()
    assert app.document.text() == "# One\n\nShe was *very* **late**."
    assert not app.document.unsaved and app.document.changes is None
