"""The tokenizers that a user has added or trained, one folder each."""

import contextlib
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tessera.errors import TesseraError, file_errors
from tessera.storage.atomic import write_atomically
from tessera.storage.versioned import read_versioned, write_versioned
from tessera.tokenizing.tokenizer_files import TokenizerFile

_VERSION = 1
_ENTRY, _DATA = "entry.json", "tokenizer.data"
HISTORY = "history.json"


class Stored(NamedTuple):
    name: str
    folder: Path
    file_name: str
    pattern: str
    trained: bool

    def read(self) -> TokenizerFile:
        with file_errors("read", self.folder / _DATA):
            return TokenizerFile(self.file_name, (self.folder / _DATA).read_bytes(), self.pattern)


class Library:
    """The folder is read each time, so another running copy's additions are seen."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def entries(self) -> dict[str, Stored]:
        found = []
        with contextlib.suppress(OSError):
            for path in self._folder.glob(f"[!.]*/{_ENTRY}"):
                with contextlib.suppress(TesseraError, KeyError):
                    entry = read_versioned(path, _VERSION)
                    found.append(
                        Stored(
                            str(entry["name"]), path.parent, entry["file"], entry["pattern"], entry["trained"]
                        )
                    )
        return {stored.name: stored for stored in sorted(found)}

    def add(self, name: str, file: TokenizerFile, extras: Mapping[str, bytes]) -> None:
        """Written in a hidden folder and then renamed, so that it appears whole or not at all."""
        folder = self._folder / os.urandom(6).hex()
        staging = folder.with_name(f".{folder.name}")
        try:
            for file_name, data in {_DATA: file.data, **extras}.items():
                write_atomically(staging / file_name, data, make_folder=True)
            _write_entry(Stored(name, staging, file.file_name, file.pattern, HISTORY in extras))
            with file_errors("save", folder):
                staging.rename(folder)
        finally:
            shutil.rmtree(staging, ignore_errors=True)

    def rename(self, stored: Stored, name: str) -> None:
        _write_entry(stored._replace(name=name))

    def remove(self, stored: Stored) -> None:
        with file_errors("remove", stored.name):
            shutil.rmtree(stored.folder.rename(stored.folder.with_name(f".{stored.folder.name}")))


def _write_entry(stored: Stored) -> None:
    entry = {
        "name": stored.name,
        "file": stored.file_name,
        "pattern": stored.pattern,
        "trained": stored.trained,
    }
    write_versioned(stored.folder / _ENTRY, _VERSION, entry)
