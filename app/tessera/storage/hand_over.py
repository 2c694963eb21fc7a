"""How a second start gives its files to the window that is already open, with no socket.

It leaves a note in a folder that the window watches. Whoever deletes the note opens its files: the
window, or the sender when it gives up waiting. Only one of them can, so no file opens twice.
"""

import contextlib
import os
import sys
import time
from pathlib import Path
from typing import NamedTuple

import msgspec

from tessera.errors import TesseraError
from tessera.storage.desktops import desktop_name
from tessera.storage.locks import ProcessLock
from tessera.storage.schema import PathText, convert_whole
from tessera.storage.versioned import read_versioned, write_versioned

_VERSION = 1
_PAUSE_SECONDS = 0.01
# A note this old has outlived its sender, and nobody expects its files any more.
_FORGOTTEN_SECONDS = 120
_ANY_PROCESS = -1


class Patience(NamedTuple):
    """How many seconds a second start waits for its note to be taken."""

    with_open_window: float = 3
    # A first start from a cold disk, past a virus scanner, is slow without being hung.
    with_starting_window: float = 30


class _HandOverNote(msgspec.Struct):
    paths: list[PathText]


class HandOver:
    """One process's part in it. Where the folder cannot be used, every start gets its own window."""

    def __init__(self, home: Path, patience: Patience | None = None) -> None:
        self.folder = home / "hand-over" / desktop_name()
        # False once the folder has proved unwritable, or unable to hold locks.
        self.in_use = True
        self._patience = patience or Patience()
        self._window_lock = ProcessLock(self.folder / "window.lock")
        # Held from deciding to open a window until that window takes notes.
        self._starting_lock = ProcessLock(self.folder / "starting.lock")

    # Before there is a window.

    def offer(self, paths: list[Path]) -> bool:
        """Whether another window took these paths. If none did, this process is to open one."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if self._window_lock.acquire() and self._starting_lock.acquire():
                return False
            _let_window_come_forward()
            note = self._leave_note(paths)
        except (OSError, TesseraError):
            self.in_use = False
            return False
        with contextlib.suppress(OSError):
            self._wait_on(note)
        if _withdraw(note):
            return False
        self.leave()
        return True

    def _leave_note(self, paths: list[Path]) -> Path:
        note = self.folder / f"{time.time_ns()}-{os.getpid()}.json"
        content = _HandOverNote([str(path.absolute()) for path in paths])
        write_versioned(note, _VERSION, msgspec.to_builtins(content))
        return note

    def _wait_on(self, note: Path) -> None:
        """Wait until the note is taken, or until it falls to this process to open a window."""
        began = time.monotonic()
        while note.exists():
            waited = time.monotonic() - began
            if waited > self._patience.with_starting_window:
                return
            gone_or_hung = self._window_lock.acquire() or waited > self._patience.with_open_window
            # Of several that wait, one starts a window, and the others wait for that one.
            if gone_or_hung and self._starting_lock.acquire():
                return
            time.sleep(_PAUSE_SECONDS)

    # Once there is one.

    @property
    def is_first_window(self) -> bool:
        return self._window_lock.held

    def become_first_window(self) -> bool:
        """Take the place of a window that this one opened beside, if that has gone."""
        try:
            return self._window_lock.acquire()
        except OSError:
            return False

    def collect(self) -> list[list[Path]]:
        """Take the waiting notes, oldest first, and give each one's paths. A note may have none."""
        taken = []
        with contextlib.suppress(OSError):
            for note in sorted(self.folder.glob("*.json")):
                paths = _take(note)
                if paths is not None:
                    taken.append(paths)
        self._starting_lock.release()
        return taken

    def leave(self) -> None:
        self._starting_lock.release()
        self._window_lock.release()


def _take(note: Path) -> list[Path] | None:
    """A note that cannot be read, such as a later release's, is left for its sender to withdraw."""
    try:
        if _is_forgotten(note):
            note.unlink()
            return None
        content = convert_whole(read_versioned(note, _VERSION), _HandOverNote)
        note.unlink()
    except (OSError, TesseraError):
        return None
    return [Path(path) for path in content.paths]


def _is_forgotten(note: Path) -> bool:
    """Its age is read from its name, as a share stamps files by another machine's clock."""
    written, _, _ = note.stem.partition("-")
    return written.isdecimal() and time.time() - int(written) / 1e9 > _FORGOTTEN_SECONDS


def _withdraw(note: Path) -> bool:
    """Whether the note was still there. Windows refuses to delete it for as long as it is being read."""
    for pause in (0, 0.05, 0.3):
        time.sleep(pause)
        try:
            note.unlink()
        except FileNotFoundError:
            return False
        except OSError:
            continue
        break
    return True


def _let_window_come_forward() -> None:
    """Windows lets a program take the keyboard only by leave of the one that the user just started."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
