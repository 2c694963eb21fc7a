import json
from pathlib import Path

import pytest

from manuscripts import book_docx
from tessera.storage.samples import declarations

ASK = "Give developmental notes on this chapter."


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def novel(moby):
    story = moby[moby.index("CHAPTER 1.") : moby.index("CHAPTER 11.")]
    Path("novel.docx").write_bytes(book_docx(story, len(story.split())))
    Path("style.md").write_bytes(moby[-20_000:].encode())
    return ["novel.docx", "--attach", "style.md", "--instructions", ASK]


@pytest.fixture
def cost(tessera):
    def call(*words, model="gpt-4o", command="cost"):
        status, printed, error = tessera(command, *words, "--model", model, "--json")
        assert status == 0, error
        return json.loads(printed)

    return call


def test_one_request(tessera, cost):
    Path("a.md").write_text("<!-- note -->Hello, world!")
    result = cost("a.md", "--skip-notes", "--reply-tokens", 100, model="gpt-4")
    assert [result[key] for key in ("input_tokens", "cost_usd", "fits", "accuracy")] == [
        4,
        0.00612,
        True,
        "exact",
    ]
    assert "Over by" in tessera("cost", "a.md", "--model", "gpt-4", "--reply-tokens", 9000)[1]


@pytest.mark.parametrize("per", ["whole", "chapter", "file", "part"])
def test_each_saved_request_counts_as_it_was_quoted(cost, catalog, novel, per):
    options = [*novel, "--per", per, "--reply-tokens", 2000, "--budget", 15_000]
    quoted = cost(*options)
    cost(*options, "--out", "out", command="requests")
    texts = [path.read_bytes().decode() for path in sorted(Path("out").iterdir())]
    tokens = [len(catalog.load("o200k_base").encode(text)) for text in texts]
    assert tokens == [request["input_tokens"] for request in quoted["requests"]]
    assert all(text.startswith('<file name="style.md">') and ASK in text for text in texts)
    assert quoted["cost_usd"] == pytest.approx((sum(tokens) * 2.5 + len(texts) * 2000 * 10) / 1e6)
    assert quoted["cost_usd"] == pytest.approx(sum(request["cost_usd"] for request in quoted["requests"]))
    assert quoted["fits"] == (per in ("chapter", "part"))
    if per == "chapter":
        assert f"{ASK}\n\nPart 3 of 10\n\n# CHAPTER 3. The Spouter-Inn." in texts[2]


def test_a_streamed_file_costs_what_a_held_one_does(cost, novel):
    options = ["novel.docx", "--instructions", "Give notes"]
    assert cost(*options)["requests"] == cost(*options, "--per", "whole")["requests"]


def test_a_chapter_that_does_not_fit_is_named_and_can_be_split(tessera, cost, novel):
    options = [*novel, "--per", "chapter", "--budget", 11_000]
    assert "1 of 10 requests does not fit: CHAPTER 3." in tessera("cost", *options, "--model", "gpt-4o")[1]
    result = cost(*options, "--split-long")
    assert result["fits"] and result["requests"][3]["title"] == "CHAPTER 3. The Spouter-Inn. (2 of 2)"


def test_only_the_shared_start_is_cached(cost, catalog, novel):
    cost(*novel, "--per", "chapter", "--out", "out", command="requests")
    opening, _, _ = Path("out/novel-001.txt").read_text("utf-8").partition("Part 1 of 10")
    result = cost(*novel, "--per", "chapter", "--cached")
    tokens = {line["kind"]: line["tokens"] for line in result["lines"]}
    assert tokens["cached"] == 9 * len(catalog.load("o200k_base").encode(opening))
    assert tokens["cached"] + tokens["input"] == result["input_tokens"]


def test_a_translation_is_sized_by_the_declaration(cost, catalog, novel):
    tokens = {name: len(catalog.load("o200k_base").encode(text)) for name, text in declarations().items()}
    result = cost("novel.docx", "--translate-to", "GERMAN", "--translate-to", "hi,Japanese")
    ratio = (tokens["German"] + tokens["Hindi"] + tokens["Japanese"]) / tokens["English"]
    assert result["reply_tokens"] == round(result["input_tokens"] * ratio)
    assert any("estimate" in note for note in result["notes"]) and result["reply_fits"] is False
    back = cost("novel.docx", "--translate-from", "de", "--translate-to", "en")
    assert back["reply_tokens"] < back["input_tokens"]


def test_a_share_and_reasoning(cost):
    Path("a.txt").write_text("word " * 999)
    result = cost("a.txt", "--reply-percent", 10, "--reasoning-tokens", 500)
    assert [(line["kind"], line["tokens"]) for line in result["lines"]] == [
        ("input", 1000),
        ("output", 100),
        ("reasoning", 500),
    ]


def test_a_limit_says_whether_it_covers_the_reply(cost):
    Path("a.txt").write_text("word " * 1265)
    options = ["a.txt", "--budget", 1500, "--reply-tokens", 2000]
    assert (cost(*options)["over_by"], cost(*options, "--budget-without-reply")["over_by"]) == (1766, 0)


def test_a_stand_in_comes_with_its_range(tessera, cost, catalog):
    hindi = declarations()["Hindi"]
    Path("a.txt").write_text(hindi, "utf-8")
    counts = [len(catalog.load(name).encode(hindi)) for name in ("o200k_base", "qwen3", "mistral-tekken")]
    for options in ([], ["--per", "whole"]):
        assert cost("a.txt", *options, model="gemini-2.5-pro")["token_range"] == [min(counts), max(counts)]
    assert f"{min(counts):,} to {max(counts):,}" in tessera("count", "a.txt", "--model", "gemini-2.5-pro")[1]
    assert cost("a.txt")["token_range"] is None


def test_several_files_make_a_request_each(cost):
    for name in ("a.txt", "b.md"):
        Path(name).write_text("Hello.")
    assert [request["title"] for request in cost("a.txt", "b.md", "--per", "file")["requests"]] == [
        "a.txt",
        "b.md",
    ]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--attach", "gone.md"], "gone.md"),
        (["--translate-to", "Klingon"], "Klingon. It knows Amharic"),
        (["--per", "chapter"], "limit of 10,000 requests"),
        (["--per", "part", "--budget", 16], "limit of 10,000 requests"),
    ],
)
def test_refusals(tessera, options, words):
    Path("a.md").write_text("".join(f"# Chapter {number}\n\nText.\n\n" for number in range(1, 10_002)))
    status, _, error = tessera("requests", "a.md", "--model", "gpt-4o", "--out", "out", *options)
    assert status == 1 and words in error and not Path("out").exists()
