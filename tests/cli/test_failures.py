"""What a command says when its streams, its memory or its options let it down."""

import errno
import io
import json
import os
import subprocess
import sys

import pytest

FULL_DISK = "tessera: Cannot write the output: no space left on device.\n"
needs_full_disk = pytest.mark.skipif(not os.path.lexists("/dev/full"), reason="the system has no /dev/full")
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell and file names")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (tmp_path / "book.txt").write_text("Call me Ishmael. " * 2000)
    (tmp_path / "ids.txt").write_text("72 105")


@pytest.fixture
def shell(request):
    """A real process, since Python's last complaints come as it exits."""

    def call(line, **variables):
        source = {"PYTHONPATH": str(request.config.rootpath / "app")}
        done = subprocess.run(
            ["sh", "-c", f'"$0" -m tessera {line}', sys.executable],
            capture_output=True,
            text=True,
            timeout=120,
            env=os.environ | source | variables,
        )
        return done.returncode, done.stdout, done.stderr

    return call


class FullDisk(io.StringIO):
    def write(self, text):
        raise OSError(errno.ENOSPC, "No space left on device")


@needs_full_disk
@pytest.mark.parametrize("command", ["text book.txt", "text ids.txt --json", "--help", "--version"])
def test_output_to_a_full_disk(shell, command):
    assert shell(f"{command} > /dev/full") == (1, "", FULL_DISK)


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "count --help",
        "count book.txt --tokenizer bytes",
        "encode book.txt --tokenizer bytes",
        "decode ids.txt --tokenizer bytes",
        "vocab --tokenizer bytes --csv",
        "cost book.txt --model gpt-4o --json",
        "split book.txt --tokenizer bytes --max-tokens 20000 --out parts",
        "train book.txt --merges 3 --out a.json",
        "tokenizers",
        "models --json",
        "lessons",
    ],
)
def test_every_command_reports_a_failed_write(tessera, monkeypatch, command):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", FullDisk())
        assert tessera(*command.split()) == (1, "", FULL_DISK)


@needs_full_disk
@pytest.mark.parametrize(
    ("line", "status"),
    [("text absent.txt 2> /dev/full", 1), ("text book.txt > /dev/full 2>&1", 1), ("text 2> /dev/full", 2)],
)
def test_messages_to_a_full_disk_leave_the_status_to_tell(shell, line, status):
    assert shell(line) == (status, "", "")


def test_a_lost_warning_is_a_failure(tessera, monkeypatch, tmp_path):
    (tmp_path / "empty.pdf").touch()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", FullDisk())
        status, output, _ = tessera("text", ".")
    assert (status, output[:7]) == (1, "Call me")


@needs_posix
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("text - <&-", "tessera: Cannot read standard input: it is closed.\n"),
        ("text - 0> sink", "tessera: Cannot read standard input: bad file descriptor.\n"),
        ("text book.txt >&-", "tessera: Cannot write the output: it is closed.\n"),
        ("text absent.txt 2>&-", ""),
    ],
)
def test_a_closed_stream(shell, line, message):
    assert shell(line) == (1, "", message)


@needs_posix
def test_a_reader_that_leaves_early_is_no_failure(shell):
    assert shell("vocab --tokenizer gpt2 --csv | true") == (0, "", "")


@pytest.mark.parametrize(
    ("where", "task"),
    [
        ("tessera.cli.inputs.stream_text", "for this"),
        ("tessera.documents.importing._dispatch", "to read a.html"),
    ],
)
def test_running_out_of_memory(tessera, monkeypatch, tmp_path, where, task):
    def exhaust(*_, **__):
        raise MemoryError

    (tmp_path / "a.html").write_text("<p>Sound</p>")
    monkeypatch.setattr(where, exhaust)
    assert tessera("text", "a.html") == (1, "", f"tessera: There is not enough memory {task}.\n")


@pytest.mark.parametrize("digits", [13, 400, 5000])
@pytest.mark.parametrize(
    "command",
    [
        "cost book.txt --model gpt-4o --reply-tokens",
        "cost book.txt --model gpt-4o --follow-up-tokens",
        "cost book.txt --model gpt-4o --passes",
        "cost book.txt --model gpt-4o --budget",
        "split book.txt --out parts --max-tokens",
        "train book.txt --out a.json --min-count",
    ],
)
def test_an_absurd_number_is_refused_with_the_limit(tessera, command, digits):
    status, _, message = tessera(*command.split(), "9" * digits)
    assert status == 2
    assert message.endswith("to 1,000,000,000,000\n")


def test_turns_have_a_lower_limit_as_each_is_priced(tessera):
    status, _, message = tessera("cost", "book.txt", "--model", "gpt-4o", "--turns", 10**9)
    assert status == 2
    assert message.endswith("--turns: must be a whole number from 1 to 100,000\n")


def test_the_largest_job_is_priced(tessera):
    largest = ["--reply-tokens", 10**12, "--follow-up-tokens", 10**12, "--passes", 10**12, "--turns", 100_000]
    assert tessera("cost", "book.txt", "--model", "gpt-4o", *largest)[0] == 0
    assert not json.loads(tessera("cost", "book.txt", "--model", "gpt-4o", "--json", *largest)[1])["fits"]


@pytest.mark.parametrize(
    "encoding", ["", "hex", "rot13", "undefined", "idna", "punycode", "unicode_escape", "raw_unicode_escape"]
)
def test_a_codec_that_is_not_for_text_files(tessera, encoding):
    status, _, message = tessera("text", "book.txt", "--encoding", encoding)
    assert status == 2
    assert message.endswith("is not a text encoding\n")


@pytest.mark.parametrize(
    ("encoding", "data"), [("utf-16", b"a\0"), ("utf-32", b"a\0\0\0"), ("utf-7", b"+2AA-")]
)
def test_a_file_that_breaks_an_unusual_encoding(tessera, tmp_path, encoding, data):
    (tmp_path / "a.txt").write_bytes(data)
    message = f"tessera: a.txt is not valid {encoding.upper()}: it breaks at byte 1.\n"
    assert tessera("text", "a.txt", "--encoding", encoding) == (1, "", message)


@needs_posix
@pytest.mark.parametrize(
    "words",
    [
        ["train", "book.txt", "--out", "a" * 300 + "/a.json"],
        ["train", "book.txt", "--out", "a.json", "--special", "<\udcff>"],
        ["worksheet", "9" * 5000, "--out", "a.pdf"],
        ["worksheet", "²", "--out", "a.pdf"],
        ["text", "a" * 300],
        ["count", "book.txt", "--tokenizer", "a" * 300],
        ["count", "book.txt", "--model", "\udcff"],
    ],
)
def test_an_odd_name_gets_one_line(tessera, words):
    status, _, message = tessera(*words)
    assert (status, message.count("\n")) == (1, 1)
