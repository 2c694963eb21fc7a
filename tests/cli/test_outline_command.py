import json

import pytest

from tessera.selfcheck.specimens import docx

BOOK = """The Salt Year

# Part One

## Chapter 1

The ferry was late. <!-- check the tide -->

* * *

Night came.

## Chapter 2

She left.
"""


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book.MD").write_text(BOOK)
    return tmp_path / "book.MD"


def json_of(tessera, *words):
    status, printed, _ = tessera(*words, "--json")
    assert status == 0
    return json.loads(printed)


def test_sections_have_their_kind_level_and_words(tessera, book):
    sections = json_of(tessera, "outline", book, "--skip-notes")["sections"]
    assert [(each["kind"], each["level"], each["words"], each["own_words"]) for each in sections] == [
        ("other", 1, 3, 3),
        ("part", 1, 14, 2),
        ("chapter", 2, 8, 6),
        ("scene", 3, 2, 2),
        ("chapter", 2, 4, 4),
    ]


@pytest.mark.parametrize(
    "choice", [("--tokenizer", "gpt2"), ("--model", "claude-sonnet-5"), ("--skip-notes",)]
)
def test_the_top_sections_add_up_to_the_count(tessera, book, choice):
    sections = json_of(tessera, "outline", book, *choice)["sections"]
    total = json_of(tessera, "count", book, *choice)["tokens"]
    assert sum(each["tokens"] for each in sections if each["level"] == 1) == total
    assert sum(each["own_tokens"] for each in sections) == total


def test_the_table_is_indented(tessera, book):
    assert "\n  Chapter 2  " in tessera("outline", book)[1]


@pytest.mark.parametrize(
    "command",
    [("count",), ("text",), ("outline",), ("cost", "--model", "gpt-4o"), ("train", "--out", "a.json")],
)
def test_every_command_names_what_was_not_read(tessera, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "book"
    folder.mkdir()
    (folder / "1.TXT").write_bytes("“It’s a café,” she said, and went in.".encode("cp1252"))
    (folder / "2.docx").write_bytes(docx("<w:p><w:r><w:t>a</w:t></w:r><w:del/></w:p>"))
    (folder / "talk.pptx").write_bytes(b"")
    (folder / "film.srt").write_bytes(b"")
    name, *options = command
    in_json = " ".join(json_of(tessera, name, folder, *options)["notes"])
    _, _, printed = tessera(name, folder, *options)
    for words in ("deleted text", "film.srt, talk.pptx", "guessed Windows-1252", "1.TXT", "--encoding"):
        assert words in in_json and words in printed


def test_no_files_notes_leak_into_a_part(tessera, tmp_path):
    folder = tmp_path / "book"
    folder.mkdir()
    for name in ("one", "two"):
        (folder / f"{name}.md").write_text(f"---\nstatus: secret\n---\nChapter {name}. %%secret%%\n")
    parts = json_of(tessera, "split", folder, "--skip-notes", "--max-tokens", 5, "--out", tmp_path / "out")[
        "parts"
    ]
    assert [part["ends_at"] for part in parts] == ["chapter", "end"]
    assert "secret" not in "".join(path.read_text() for path in (tmp_path / "out").iterdir())


def test_emphasis_is_kept_only_when_asked(tessera, tmp_path):
    (tmp_path / "a.html").write_text("<p>She was <i>very</i> late.")
    assert tessera("text", tmp_path / "a.html")[1] == "She was very late."
    assert tessera("text", tmp_path / "a.html", "--keep-emphasis")[1] == "She was *very* late."
