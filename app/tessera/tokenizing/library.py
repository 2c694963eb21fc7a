"""The tokenizers that a user has added or trained, one folder each."""

import contextlib
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from tessera.errors import file_errors, reading_errors, saving_errors
from tessera.language import tr
from tessera.storage.atomic import write_atomically
from tessera.storage.digests import file_digest
from tessera.storage.stored_file import StoredFile
from tessera.tokenizing.tokenizer_files import TokenizerFile

_VERSION = 1
_ENTRY = "entry.json"
_DATA = "tokenizer.data"
_FOLDER_NAME_BYTES = 6
HISTORY = "history.json"


class _EntryFile(msgspec.Struct):
    """What is known about a tokenizer. It is in another file itself, so it outlives damage to this one."""

    name: Annotated[str, msgspec.Meta(pattern=r"^[^\x00-\x1f\ud800-\udfff]+\Z")] = ""
    file: str = ""
    pattern: str = ""
    trained: bool = False
    algorithm: str = ""
    size: Annotated[int, msgspec.Meta(ge=0)] = 0
    corpus: str = ""


class Particulars(NamedTuple):
    """What the library lists without loading a tokenizer. An entry may have been stored without them."""

    algorithm: str = ""
    size: int = 0
    # The name of the text that it was trained on.
    corpus: str = ""


class Stored(NamedTuple):
    name: str
    folder: Path
    file_name: str
    pattern: str
    trained: bool
    # What was wrong with its entry, as a message.
    problem: str = ""
    particulars: Particulars = Particulars()

    def read(self) -> TokenizerFile:
        with reading_errors(self.folder / _DATA):
            return TokenizerFile(self.file_name, (self.folder / _DATA).read_bytes(), self.pattern)

    def sha256(self, *, up_to: int) -> str | None:
        """Of the file as it is now. None if it is larger than `up_to` bytes, or cannot be read."""
        path = self.folder / _DATA
        try:
            return file_digest(path) if path.stat().st_size <= up_to else None
        except OSError:
            return None


class Library:
    """A folder of tokenizers. It is read each time, so another running copy's additions are seen."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def entries(self) -> dict[str, Stored]:
        found = []
        with contextlib.suppress(OSError):
            for path in self._folder.glob(f"[!.]*/{_ENTRY}"):
                found.append(_read_entry(path.parent))
        return {stored.name: stored for stored in sorted(found)}

    def add(
        self, name: str, file: TokenizerFile, extras: Mapping[str, bytes], particulars: Particulars
    ) -> None:
        """Store a tokenizer in a hidden folder and then rename that, so it appears whole or not at all."""
        folder = self._folder / os.urandom(_FOLDER_NAME_BYTES).hex()
        staging = _hidden(folder)
        try:
            for file_name, data in {_DATA: file.data, **extras}.items():
                write_atomically(staging / file_name, data, make_folder=True)
            trained = HISTORY in extras
            _write_entry(
                Stored(name, staging, file.file_name, file.pattern, trained, particulars=particulars)
            )
            with saving_errors(folder):
                staging.rename(folder)
        finally:
            shutil.rmtree(staging, ignore_errors=True)

    def rename(self, stored: Stored, name: str) -> None:
        _write_entry(stored._replace(name=name))

    def remove(self, stored: Stored) -> None:
        with file_errors(tr("Cannot remove {file}: {cause}."), stored.name):
            # Hidden first, so that half a tokenizer is never listed.
            hidden = stored.folder.rename(_hidden(stored.folder))
            shutil.rmtree(hidden)


def _hidden(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}")


def _entry_file(folder: Path) -> StoredFile[_EntryFile]:
    return StoredFile(folder / _ENTRY, _EntryFile, _VERSION)


def _read_entry(folder: Path) -> Stored:
    file = _entry_file(folder)
    entry = file.read()
    return Stored(
        name=entry.name or f"tokenizer {folder.name}",
        folder=folder,
        file_name=entry.file or _DATA,
        pattern=entry.pattern,
        trained=entry.trained,
        problem=file.problem,
        particulars=Particulars(entry.algorithm, entry.size, entry.corpus),
    )


def _write_entry(stored: Stored) -> None:
    entry = _EntryFile(
        name=stored.name,
        file=stored.file_name,
        pattern=stored.pattern,
        trained=stored.trained,
        **stored.particulars._asdict(),
    )
    _entry_file(stored.folder).update(msgspec.to_builtins(entry))
