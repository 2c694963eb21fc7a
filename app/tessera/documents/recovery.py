"""Copies of unsaved work. Each running program keeps its own folder of them."""

import contextlib
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from tessera.documents.origin import Origin
from tessera.documents.reading import read_document
from tessera.documents.text_format import TextFormat
from tessera.errors import TesseraError
from tessera.storage.versioned import read_versioned, write_versioned

_VERSION = 1


class Draft(NamedTuple):
    title: str
    text: str
    origin: Origin
    cursor: int = 0
    files: tuple[tuple[str, int], ...] = ()


def write_draft(path: Path, draft: Draft) -> None:
    origin = draft.origin
    content = {
        "title": draft.title,
        "path": str(origin.path or ""),
        "format": asdict(origin.text_format),
        "digest": origin.digest,
        "irregular": origin.original is not None,
        "imported": origin.imported,
        "cursor": draft.cursor,
        "files": draft.files,
        "text": draft.text,
    }
    write_versioned(path, _VERSION, content)


def read_draft(path: Path) -> Draft:
    content = read_versioned(path, _VERSION)
    try:
        source = Path(content["path"]) if content["path"] else None
        origin = Origin(
            source, TextFormat(**content["format"]), content["digest"], imported=content["imported"]
        )
        if source and content["irregular"]:
            with contextlib.suppress(TesseraError):
                on_disk = read_document(source, encoding=origin.text_format.encoding).origin
                origin = replace(
                    origin, original=on_disk.original if on_disk.digest == origin.digest else None
                )
        files = tuple((str(title), int(start)) for title, start in content.get("files", ()))
        return Draft(str(content["title"]), "" + content["text"], origin, int(content["cursor"]), files)
    except (KeyError, TypeError, ValueError) as error:
        raise TesseraError(f"The recovery file {path} is damaged. It was left in place.") from error
