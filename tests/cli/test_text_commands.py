import json

import pytest

from references import reference_encoder
from tessera.tokenizing.bundled import BUNDLED


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Hi.\n\nBye.", (7, 5, 4)),
        ("end <|endoftext|> here", (9, 8, 9)),
        ("5\u00a0km", (3, 3, 3)),
        ("one\r\ntwo\r\n", (4, 4, 4)),
        ("\ufeffHello", (1, 1, 1)),
        ("鬱蒼", (6, 6, 4)),
        ("👩\u200d🔬", (7, 8, 5)),
        ("", (0, 0, 0)),
    ],
)
def test_counting_pitfalls(tessera, tmp_path, text, counts):
    (tmp_path / "a.txt").write_bytes(text.encode())
    for name, expected in zip(("gpt2", "cl100k_base", "o200k_base"), counts, strict=True):
        result = json.loads(tessera("count", tmp_path / "a.txt", "--tokenizer", name, "--json")[1])
        assert (result["tokens"], result["tokenizer"], result["accuracy"]) == (expected, name, "exact")


def test_a_streamed_book_encodes_and_decodes_exactly(tessera, tmp_path, moby):
    (tmp_path / "book.txt").write_bytes(moby.replace("\n", "\r\n").encode())
    printed = tessera("encode", tmp_path / "book.txt")[1]
    assert json.loads(printed) == reference_encoder("o200k_base")(moby)
    (tmp_path / "ids.json").write_text(printed)
    assert tessera("decode", tmp_path / "ids.json")[1] == moby == tessera("text", tmp_path / "book.txt")[1]


def test_a_model_brings_its_tokenizer_and_label(tessera, tmp_path):
    (tmp_path / "a.txt").write_text("Hello")
    for model, expected in (("gpt-4", ["cl100k_base", "exact"]), ("gpt-6.2-sol", ["o200k_base", "stand-in"])):
        result = json.loads(tessera("count", tmp_path / "a.txt", "--model", model, "--json")[1])
        assert [result["tokenizer"], result["accuracy"]] == expected


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["count", "missing.txt"], "missing.txt"),
        (["count", "ids.txt", "--tokenizer", "nope"], "no tokenizer named nope"),
        (["count", "ids.txt", "--model", "gpt-4oo"], "Did you mean gpt-4o"),
        (["decode", "ids.txt"], "ids.txt: 9999999 is not an ID"),
        (["decode", "words.txt"], "words.txt, line 2: “1.5”"),
    ],
)
def test_bad_input_is_one_line_and_status_1(tessera, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ids.txt").write_text("[1, 9999999]")
    (tmp_path / "words.txt").write_text("1\n1.5")
    status, printed, error = tessera(*words)
    assert (status, printed, error.count("\n")) == (1, "", 1) and cause in error


def test_bad_usage_is_status_2(tessera):
    assert tessera("count")[0] == tessera("count", "a", "--model", "m", "--tokenizer", "t")[0] == 2


def test_lists(tessera):
    assert [entry["name"] for entry in json.loads(tessera("tokenizers", "--json")[1])] == list(BUNDLED)
    assert "gpt-4o" in [entry["name"] for entry in json.loads(tessera("models", "--json")[1])]
    assert "as of 20" in tessera("models")[1]
