"""Tokenizers by name, loaded on first use."""

import threading
from pathlib import Path
from typing import NamedTuple

from tessera.errors import TesseraError
from tessera.storage.paths import resource
from tessera.tokenizing.bundled import BUNDLED, load_bundled
from tessera.tokenizing.protocol import Tokenizer


class Entry(NamedTuple):
    name: str
    description: str


class Catalog:
    def __init__(self, vocabularies: Path | None = None) -> None:
        self._vocabularies = vocabularies or resource("vocabularies")
        self._loaded: dict[str, Tokenizer] = {}
        self._locks: dict[str, threading.Lock] = {}

    def entries(self) -> list[Entry]:
        return [Entry(name, entry.description) for name, entry in BUNDLED.items()]

    def names(self) -> list[str]:
        return [entry.name for entry in self.entries()]

    def loaded(self, name: str) -> Tokenizer | None:
        return self._loaded.get(name)

    def load(self, name: str) -> Tokenizer:
        with self._locks.setdefault(name, threading.Lock()):
            if name not in self._loaded:
                self._loaded[name] = self._read(name)
            return self._loaded[name]

    def _read(self, name: str) -> Tokenizer:
        if name in BUNDLED:
            return load_bundled(name, self._vocabularies)
        raise TesseraError(f"There is no tokenizer named {name}. The names are {', '.join(self.names())}.")
