"""Copies of unsaved work. Each running program keeps its own folder of them."""

import contextlib
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from tessera.documents.origin import Origin
from tessera.documents.reading import read_document
from tessera.documents.reading_options import ReadingOptions
from tessera.documents.structure.rulings import Ruling
from tessera.documents.text_format import TextFormat, normalise_newlines
from tessera.errors import TesseraError
from tessera.indexing.positions import START, Position
from tessera.storage.jobs import Job
from tessera.storage.schema import Count, PathText, SchemaError, convert, describe_faults, salvage
from tessera.storage.versioned import DamagedFileError, read_versioned, write_versioned

_VERSION = 2
# Encoding a whole book as one value would hold Python's lock, and so the window, while someone types.
_PART_LENGTH = 32_000


class UnsavedWork(NamedTuple):
    title: str
    text: str
    origin: Origin
    cursor: Position = START
    files: tuple[tuple[str, Position], ...] = ()
    rulings: tuple[Ruling, ...] = ()
    corrections: tuple[Ruling, ...] = ()
    job: Job | None = None


class _RecoveryFile(msgspec.Struct):
    """Unsaved work as it is stored. Only the text is indispensable."""

    # In parts, to be joined. Version 1 has it whole.
    text: tuple[str, ...] | str
    title: str = ""
    path: PathText = ""
    format: TextFormat = msgspec.field(default_factory=TextFormat)
    digest: str = ""
    # The file has line endings that its format alone would not give back.
    irregular: bool = False
    imported: bool = False
    cursor: Count = 0
    files: list[tuple[str, Count]] = []
    rulings: list[Ruling] = []
    corrections: list[Ruling] = []
    job: Job | None = None


def write_recovery_file(path: Path, work: UnsavedWork) -> None:
    origin = work.origin
    stored = _RecoveryFile(
        text=tuple(work.text[at : at + _PART_LENGTH] for at in range(0, len(work.text), _PART_LENGTH)),
        title=work.title,
        path=str(origin.path or ""),
        format=origin.text_format,
        digest=origin.digest,
        irregular=origin.original is not None,
        imported=origin.imported,
        cursor=work.cursor,
        files=list(work.files),
        rulings=list(work.rulings),
        corrections=list(work.corrections),
        job=work.job,
    )
    write_versioned(path, _VERSION, msgspec.to_builtins(stored))


def read_recovery_file(path: Path) -> tuple[UnsavedWork, str]:
    """The work, and a message about any bad values that were left out."""
    try:
        content, faults = salvage(read_versioned(path, _VERSION), _RecoveryFile)
    except SchemaError as error:
        raise DamagedFileError(describe_faults(path, [error.fault])) from error
    stored = convert(content, _RecoveryFile)
    work = UnsavedWork(
        title=stored.title,
        text=normalise_newlines(stored.text if isinstance(stored.text, str) else "".join(stored.text)),
        origin=_origin_of(stored),
        cursor=Position(stored.cursor),
        files=tuple((title, Position(start)) for title, start in stored.files),
        rulings=tuple(stored.rulings),
        corrections=tuple(stored.corrections),
        job=stored.job,
    )
    problem = describe_faults(path, faults) if faults else ""
    return work, problem


def _origin_of(stored: _RecoveryFile) -> Origin:
    """The work's origin. Irregular line endings are taken from its file again, if that has not changed."""
    source = Path(stored.path) if stored.path else None
    origin = Origin(source, stored.format, stored.digest, imported=stored.imported)
    if source and stored.irregular:
        with contextlib.suppress(TesseraError):
            on_disk = read_document(source, ReadingOptions(stored.format.encoding)).origin
            if on_disk.digest == origin.digest:
                return replace(origin, original=on_disk.original)
    return origin
