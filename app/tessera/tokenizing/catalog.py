"""Tokenizers by name, bundled or the user's own, loaded on first use."""

import copy
import os
import threading
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tessera.errors import TesseraError
from tessera.storage.paths import resource
from tessera.tokenizing.bundled import BUNDLED, load_bundled
from tessera.tokenizing.library import Library, Stored
from tessera.tokenizing.protocol import Tokenizer
from tessera.tokenizing.tokenizer_files import TokenizerFile, load_tokenizer_file, read_tokenizer_file

_LONGEST_NAME = 60


class Entry(NamedTuple):
    name: str
    description: str


class Catalog:
    def __init__(self, vocabularies: Path | None = None) -> None:
        self._vocabularies = vocabularies or resource("vocabularies")
        self._library: Library | None = None
        self._bundled: dict[str, Tokenizer] = {}
        self._own: dict[str, Tokenizer] = {}
        self._unstored: list[str] = []
        self._locks: dict[str, threading.Lock] = {}

    def with_library(self, folder: Path) -> "Catalog":
        """A catalog that also has the tokenizers in this folder. The bundled ones are shared."""
        other = copy.copy(self)
        other._library, other._own, other._unstored = Library(folder), {}, []
        return other

    def stored(self) -> dict[str, Stored]:
        return self._library.entries() if self._library else {}

    def entries(self) -> list[Entry]:
        own = [
            Entry(name, "Trained in Tessera" if stored.trained else f"Added from {stored.file_name}")
            for name, stored in self.stored().items()
        ]
        return (
            [Entry(name, entry.description) for name, entry in BUNDLED.items()]
            + own
            + [Entry(name, "Not saved") for name in self._unstored]
        )

    def names(self) -> list[str]:
        return [entry.name for entry in self.entries()]

    def loaded(self, name: str) -> Tokenizer | None:
        return self._bundled.get(name) or self._own.get(name)

    def load(self, name: str, pattern: str = "") -> Tokenizer:
        """`name` can also be the path of a tokenizer file, which `pattern` completes if it is a rank file."""
        cache = self._bundled if name in BUNDLED else self._own
        with self._locks.setdefault(name, threading.Lock()):
            if name not in cache:
                cache[name] = self._read(name, pattern)
            return cache[name]

    def free_name(self, wanted: str) -> str:
        wanted, taken = (
            " ".join(wanted.split())[: _LONGEST_NAME - 4] or "tokenizer",
            set(map(str.lower, self.names())),
        )
        return next(name for n in count(1) if (name := wanted + f" {n}" * (n > 1)).lower() not in taken)

    def add(self, name: str, file: TokenizerFile, extras: Mapping[str, bytes] | None = None) -> Tokenizer:
        """Nothing is stored unless the file loads and encodes."""
        self._check_name(name)
        tokenizer = load_tokenizer_file(name, file)
        tokenizer.tokenize("Hello, world! 猫 🦒")
        self._own_library().add(name, file, extras or {})
        self._own[name] = tokenizer
        return tokenizer

    def keep_for_now(self, tokenizer: Tokenizer) -> None:
        """List a tokenizer that could not be stored, until the program closes."""
        self._own[tokenizer.name] = tokenizer
        self._unstored = [*self._unstored, tokenizer.name]

    def rename(self, name: str, new_name: str) -> None:
        if new_name != name:
            self._check_name(new_name, name)
            self._own_library().rename(self._find(name), new_name)
            self._own.pop(name, None)

    def remove(self, name: str) -> None:
        self._own_library().remove(self._find(name))
        self._own.pop(name, None)

    def _own_library(self) -> Library:
        if self._library is None:
            raise TesseraError("There is no folder for your own tokenizers.")
        return self._library

    def _find(self, name: str) -> Stored:
        if stored := self.stored().get(name):
            return stored
        raise TesseraError(f"{name} is not in your library.")

    def _check_name(self, name: str, replacing: str = "") -> None:
        if (
            not name.strip()
            or len(name) > _LONGEST_NAME
            or not name.isprintable()
            or name.startswith("ctok ")
        ):
            raise TesseraError(f"A tokenizer's name needs 1 to {_LONGEST_NAME} ordinary characters.")
        if name.lower() in (other.lower() for other in self.names() if other != replacing):
            raise TesseraError(f"There is already a tokenizer named {name}.")

    def _read(self, name: str, pattern: str) -> Tokenizer:
        if name in BUNDLED:
            return load_bundled(name, self._vocabularies)
        if stored := self.stored().get(name):
            return load_tokenizer_file(name, stored.read())
        if os.path.lexists(name):
            return load_tokenizer_file(name, read_tokenizer_file(Path(name), pattern))
        raise TesseraError(
            f"There is no tokenizer named {name}, and no such file. The names are {', '.join(self.names())}."
        )
