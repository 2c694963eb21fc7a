import contextlib
import os
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty", reason="needs a pseudo-terminal", exc_type=ImportError)
termios = pytest.importorskip("termios")
COLUMNS = 50


def test_a_terminal_gets_a_bar_that_fits_and_is_wiped(tmp_path, moby):
    corpus = tmp_path / "a.txt"
    corpus.write_text(moby[:20_000], "utf-8")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, COLUMNS))
    command = [
        sys.executable,
        "-m",
        "tessera",
        "train",
        corpus,
        "--merges",
        "100",
        "--out",
        tmp_path / "a.json",
    ]
    drawn = b""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal) as process:
        os.close(terminal)
        with contextlib.suppress(OSError):  # how Linux says that the other end has closed
            while data := os.read(screen, 4096):
                drawn += data
    os.close(screen)
    frames = drawn.decode().strip("\r").split("\r")
    assert process.returncode == 0
    assert frames[0].startswith("reading:   0%")
    assert frames[-2].startswith("learning: 100%")
    assert frames[-1].isspace()
    assert max(map(len, frames)) <= COLUMNS
