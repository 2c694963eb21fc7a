"""A small key-value file that two running copies can share."""

import contextlib
import os
from pathlib import Path
from typing import Any, TypeVar

from tessera.errors import TesseraError
from tessera.storage.versioned import NewerFormatError, read_versioned, write_versioned

_VERSION = 1
_T = TypeVar("_T")


class Settings:
    """Saving writes only the keys changed here over what is on disk, so unknown keys survive."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._changed: dict[str, Any] = {}
        self._values: dict[str, Any] = {}
        self.problem = ""
        try:
            self._values = self._read()
        except NewerFormatError as error:
            self.problem = str(error)

    def get(self, key: str, default: _T) -> _T:
        """The stored value, or the default if it is absent or of another type."""
        value = self._values.get(key, default)
        return value if type(value) is type(default) else default

    def strings(self, key: str) -> list[str]:
        items: list[object] = self.get(key, [])
        return [item for item in items if isinstance(item, str)]

    def set(self, key: str, value: object) -> None:
        self._values[key] = self._changed[key] = value

    def save(self) -> None:
        if self._changed:
            write_versioned(self._path, _VERSION, self._read() | self._changed)
            self._changed = {}

    def _read(self) -> dict[str, Any]:
        if not os.path.isfile(self._path):
            return {}
        try:
            return read_versioned(self._path, _VERSION)
        except NewerFormatError:
            raise
        except TesseraError as error:
            self.problem = str(error)
            with contextlib.suppress(OSError):
                kept = self._path.replace(self._path.with_suffix(".damaged"))
                self.problem += f" It was kept as {kept.name}, and the defaults are in use."
            return {}
