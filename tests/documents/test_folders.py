import json
import os
from pathlib import Path

import pytest

from manuscripts import PROSE, paragraph, titles_of, word_file
from tessera.documents.reading import read_document
from tessera.errors import TesseraError
from tessera.selfcheck.specimens import saying


@pytest.fixture
def book(tmp_path):
    folder = tmp_path / "book"
    folder.mkdir()
    return folder


def write(folder, *names, data=b"words"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def names_read(folder):
    return [name for name, _ in read_document(folder).files]


@pytest.mark.parametrize(
    "names",
    [
        ["ch2.md", "ch10.md"],
        ["apple.md", "Banana.md", "cherry.md"],
        ["Chapter 1.md", "Chapter 1 continued.md", "Chapter 1.5.md", "Chapter 1b.md", "Chapter 2.md"],
        ["Part 1.md", "Part 2/9.md", "Part 2/10.md", "Part 2 cuts/1.md", "Part 10/1.md"],
        ["Part 1.md", "Part 1/1.md"],
    ],
)
def test_files_come_in_the_order_that_a_person_would_give(book, names):
    write(book, *reversed(names))
    assert names_read(book) == names


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf", "html", "txt", "md"])
def test_an_extension_matches_in_any_case(book, suffix):
    write(book, f"ONE.{suffix.upper()}", data=saying("words").get(suffix, b"words"))
    assert read_document(book).text == "words\n"


def test_other_files_are_named_and_litter_is_not(tessera, book):
    others = [".two.docx.icloud", "lost.scriv", "plot.pptx", "talk/film.srt"]
    write(book, "one.md", ".two.docx.icloud", "lost.scriv/Files/content.rtf", "plot.pptx", "talk/film.srt")
    write(
        book, ".DS_Store", "~$one.docx", "~WRL0001.tmp", "Thumbs.db", ".obsidian/notes.md", "__MACOSX/one.md"
    )
    assert names_read(book) == ["one.md"]
    assert read_document(book).remarks.passed_over == others
    _, printed, _ = tessera("count", book, "--json")
    assert ", ".join(others) in " ".join(json.loads(printed)["notes"])


def test_a_bad_file_is_named_and_the_rest_is_read(tessera, book):
    write(book, "ch10.txt", data=b"ten\r\n")
    write(book, "ch2.docx", data=saying("two")["docx"])
    write(book, "ch3.docx", data=b"not a document")
    manuscript = read_document(book)
    assert manuscript.text == "two\n\nten\n"
    assert manuscript.files == (("ch2.docx", 0), ("ch10.txt", 5))
    assert len(manuscript.remarks.skipped) == 1
    status, printed, error = tessera("count", book, "--json")
    assert status == 1
    assert json.loads(printed)["tokens"] == 3
    assert "ch3.docx" in error


def test_a_folder_that_cannot_be_looked_into_is_named(book, monkeypatch):
    write(book, "one.md", "locked/two.md")
    iterdir = Path.iterdir

    def refusing(folder):
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refusing)
    assert "locked" in read_document(book).remarks.skipped[0]


@pytest.mark.skipif(os.name == "nt", reason="POSIX links")
def test_a_linked_folder_is_read_once(book, tmp_path):
    write(tmp_path, "book/1.md", "elsewhere/2.md")
    (book / "more").symlink_to(tmp_path / "elsewhere")
    (book / "round").symlink_to(book)
    assert names_read(book) == ["1.md", "more/2.md"]


def test_each_files_title_is_its_chapters(book):
    for number, title in enumerate(["Quay", "Mud"]):
        write(book, f"{number}.docx", data=word_file(paragraph(title, style="Title") + paragraph(PROSE) * 9))
    assert titles_of(read_document(book)) == ["Quay", "Mud"]


@pytest.mark.parametrize(("name", "cause"), [("plot.pptx", "holds no documents"), ("a.docx", "No file in")])
def test_a_folder_with_nothing_to_read_is_refused(book, name, cause):
    write(book, name)
    with pytest.raises(TesseraError, match=cause):
        read_document(book)
