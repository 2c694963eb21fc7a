import json


def test_a_book_is_split_at_chapters_and_never_overwritten(tessera, tmp_path, moby):
    (tmp_path / "book.txt").write_bytes(moby.encode())
    words = ("split", tmp_path / "book.txt", "--max-tokens", 20_000, "--out", tmp_path / "out", "--json")
    assert {part["ends_at"] for part in json.loads(tessera(*words)[1])["parts"]} == {"chapter", "end"}
    assert b"".join(path.read_bytes() for path in sorted((tmp_path / "out").iterdir())).decode() == moby
    status, _, error = tessera(*words)
    assert status == 1 and "already exists" in error


def test_split_can_allow_special_tokens(tessera, tmp_path):
    (tmp_path / "a.txt").write_text("end <|endoftext|> here")
    for flags, tokens in (((), 9), (("--allow-special",), 4)):
        out = tmp_path / str(tokens)
        printed = tessera("split", tmp_path / "a.txt", "--max-tokens", 20, "--out", out, "--json", *flags)[1]
        assert [part["tokens"] for part in json.loads(printed)["parts"]] == [tokens]
