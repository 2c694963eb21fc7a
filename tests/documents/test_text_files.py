import errno
import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tessera.documents import text_format
from tessera.documents.reading import read_document, stream_text
from tessera.errors import TesseraError
from tessera.storage.atomic import write_atomically
from tessera.storage.paths import read_compressed, resource

UDHR = json.loads(read_compressed(resource("samples", "udhr.json.gz")))
lines = st.lists(
    st.sampled_from(["a", "é", " ", "\n", "\r\n", "\r", "\u2029", "\u2028", "\u00a0", "🦒"])
).map("".join)


@given(
    text=lines,
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    edit=st.sampled_from("x\n"),
)
def test_open_then_save_changes_no_byte(tmp_path, text, encoding, edit):
    path = tmp_path / "a.txt"
    path.write_bytes(text.encode(encoding))
    document = read_document(path)
    assert "".join(stream_text(path)) == document.text
    document.origin.save(document.text, path)
    assert path.read_bytes() == text.encode(encoding)
    document.origin.save(edit + document.text, path)
    assert read_document(path).text == edit + document.text


def test_an_edit_keeps_each_lines_own_ending(tmp_path):
    path = tmp_path / "mixed.txt"
    path.write_bytes(b"one\r\ntwo\nthree\r\nfour\r")
    document = read_document(path)
    document.origin.save(document.text.replace("three", "3"), path)
    assert path.read_bytes() == b"one\r\ntwo\n3\r\nfour\r"


@pytest.mark.parametrize(
    ("language", "encoding"),
    [
        ("German", "cp1252"), ("French", "cp1252"), ("Spanish", "cp1252"), ("Portuguese", "cp1252"),
        ("Italian", "cp1252"), ("Polish", "cp1250"), ("Turkish", "cp1254"), ("Russian", "cp1251"),
        ("Hebrew", "cp1255"), ("Arabic", "cp1256"), ("Japanese", "cp932"), ("Chinese", "gb18030"),
        ("Korean", "cp949"), ("English", "utf-16-le"), ("French", "utf-16-be"), ("Russian", "utf-16-le"),
        ("Chinese", "utf-16-be"),
    ],
)  # fmt: skip
def test_unmarked_encodings_are_guessed(tmp_path, language, encoding):
    data = "\n".join(UDHR[language][:4]).encode(encoding, "ignore")
    (tmp_path / "a.txt").write_bytes(data)
    document = read_document(tmp_path / "a.txt")
    assert document.text == data.decode(encoding)
    assert document.origin.text_format.guessed


@pytest.mark.parametrize("text", ["“windows”", "café", "naïve Zoë, señor", "it’s…”—", "£5 ½"])
def test_a_one_line_file_may_be_guessed_wrongly_but_that_is_said_and_can_be_put_right(
    tessera, tmp_path, text
):
    path = tmp_path / "a.txt"
    path.write_bytes(text.encode("cp1252"))
    document = read_document(path)
    document.origin.save(document.text, path)
    assert path.read_bytes() == text.encode("cp1252")
    _, _, error = tessera("count", path)
    assert f"guessed {document.origin.text_format.encoding_name}" in error and "--encoding" in error
    assert tessera("text", path, "--encoding", "windows-1252") == (0, text, "")


def test_a_line_ending_split_between_chunks(tmp_path, monkeypatch):
    monkeypatch.setattr(text_format, "_CHUNK", 2)
    (tmp_path / "a.txt").write_bytes("a\r\né\r\n\r".encode())
    assert "".join(stream_text(tmp_path / "a.txt")) == "a\né\n\n"


def test_limits_and_binary_files_are_refused_by_name(tmp_path):
    with (tmp_path / "big.txt").open("wb") as stream:
        stream.truncate(60_000_000)
    with pytest.raises(TesseraError, match=r"big\.txt is over the limit of 50 MB"):
        read_document(tmp_path / "big.txt")
    (tmp_path / "a.bin").write_bytes(bytes(range(256)) * 9)
    with pytest.raises(TesseraError, match=r"a\.bin is not a text file"):
        read_document(tmp_path / "a.bin")


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "a.txt"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TesseraError, match=r"a\.txt: no space left"):
        read_document(path).origin.save("new", path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name == "nt", reason="POSIX links and modes")
def test_saving_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    read_document(link).origin.save("new", link)
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_a_save_waits_for_a_scanner_to_let_go(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def scanned(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", scanned)
    write_atomically(tmp_path / "a.txt", b"text")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"text"]
