"""A file of the user's data that outlives damage, later releases and a second running copy."""

import contextlib
import os
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from tessera.errors import TesseraError, reading_errors
from tessera.language import tr
from tessera.storage.atomic import write_atomically
from tessera.storage.schema import SchemaError, convert, describe_faults, salvage
from tessera.storage.versioned import DamagedFileError, read_versioned, write_versioned

_T = TypeVar("_T")
# A list's items are told apart by the first of these keys that they have.
_IDENTITIES = ("name", "path")


class StoredFile(Generic[_T]):
    """Every field of the schema needs a default, which stands in for a bad or missing value.

    A damaged file is copied aside before anything is written over it. One that cannot be read, or that a
    later release wrote, is never written over.
    """

    def __init__(self, path: Path, schema: type[_T], version: int, *, lenient: bool = False) -> None:
        self.path = path
        # What was wrong at the last `read`, as a message.
        self.problem = ""
        self._schema = schema
        self._version = version
        self._lenient = lenient

    def read(self) -> _T:
        try:
            content, damage = self._sound_content()
        except TesseraError as error:
            content = {}
            self.problem = str(error)
        else:
            self.problem = with_copy_kept(self.path, damage) if damage else ""
        return convert(content, self._schema, lenient=self._lenient)

    def update(self, changes: dict[str, Any]) -> None:
        """Lay the changes over what is on disk now, so that unknown keys and others' changes survive."""
        self._write(_overlay(self._content_to_change(), changes))

    def replace(self, changes: dict[str, Any]) -> None:
        """Like `update`, but nothing is kept of what these keys held."""
        self._write(self._content_to_change() | changes)

    def _write(self, content: dict[str, Any]) -> None:
        write_versioned(self.path, self._version, content)

    def _content_to_change(self) -> dict[str, Any]:
        content, damage = self._sound_content()
        if damage:
            keep_copy(self.path)
        return content

    def _sound_content(self) -> tuple[dict[str, Any], str]:
        """What can be used of the file, and a message about the rest."""
        if not os.path.isfile(self.path):
            return {}, ""
        try:
            stored = read_versioned(self.path, self._version)
            content, faults = salvage(stored, self._schema, lenient=self._lenient)
        except DamagedFileError as error:
            return {}, str(error)
        except SchemaError as error:
            return {}, describe_faults(self.path, [error.fault])
        return content, describe_faults(self.path, faults) if faults else ""


def keep_copy(path: Path, folder: Path | None = None) -> Path:
    """Copy a damaged file to NAME.damaged, beside it by default. An earlier copy is never replaced."""
    with reading_errors(path):
        data = path.read_bytes()
        for number in count(1):
            stem = path.stem if number == 1 else f"{path.stem}-{number}"
            copy = (folder or path.parent) / f"{stem}.damaged"
            if not copy.exists():
                write_atomically(copy, data)
            if copy.read_bytes() == data:
                break
    return copy


def with_copy_kept(path: Path, damage: str, folder: Path | None = None) -> str:
    """Keep a copy where that is possible, and add its place to the message about the damage."""
    with contextlib.suppress(TesseraError):
        kept = tr("The file as it was is kept as {copy}.").format(copy=keep_copy(path, folder).name)
        return f"{damage} {kept}"
    return damage


def _overlay(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _overlay(old.get(key), value) for key, value in new.items()}
    if isinstance(old, list) and isinstance(new, list):
        earlier = {identity: item for item in old if (identity := _identity(item))}
        return [_overlay(earlier.get(_identity(item)), item) for item in new]
    return new


def _identity(item: object) -> str:
    if isinstance(item, dict):
        for key in _IDENTITIES:
            if key in item:
                return str(item[key])
    return ""
