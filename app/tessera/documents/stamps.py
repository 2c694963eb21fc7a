"""What the file system says of a document's files. It changes whenever the document may have."""

import os
from pathlib import Path

from tessera.documents.folders import binder_of, listing_of
from tessera.errors import TesseraError

Stamp = tuple[tuple[str, int, int, int, int], ...]
MISSING: Stamp = ()
_PROJECT_TEXTS = (".rtf", ".comments")


def stamp_of(path: Path) -> Stamp:
    stamp = []
    try:
        for file in _files_of(path):
            status = file.stat()
            stamp.append((str(file), status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))
    except (OSError, TesseraError):
        return MISSING
    return tuple(stamp)


def _files_of(path: Path) -> list[Path]:
    if binder := binder_of(path):
        return _files_of_project(binder)
    if not os.path.isdir(path):
        return [path]
    return [file for document in listing_of(path).documents for file in _files_of(document)]


def _files_of_project(binder: Path) -> list[Path]:
    stored = sorted((binder.parent / "Files").rglob("*"))
    return [binder, *(file for file in stored if file.suffix in _PROJECT_TEXTS)]
