"""Which files of a folder make up its manuscript, and in what order."""

import os
import re
from collections import deque
from pathlib import Path
from typing import NamedTuple

from tessera.documents.remarks import Remarks
from tessera.errors import TesseraError, reading_errors
from tessera.language import tr

BINDER_SUFFIX = ".scrivx"
_PROJECT_SUFFIX = ".scriv"
_TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".text")
_IMPORTED_SUFFIXES = (
    ".docx",
    ".odt",
    ".rtf",
    ".pdf",
    ".epub",
    ".html",
    ".htm",
    ".xhtml",
    ".doc",
    BINDER_SUFFIX,
)
DOCUMENT_SUFFIXES = _TEXT_SUFFIXES + _IMPORTED_SUFFIXES
# Hidden files, the lock files that Word leaves beside an open document, and the systems' own litter.
# A hidden NAME.icloud is not litter: it stands for a file that has not been downloaded.
_IGNORED = re.compile(r"(?i)\.(?!.*\.icloud$)|~\$|~.*\.tmp$|(?:thumbs\.db|desktop\.ini|__macosx)$")


class FolderListing(NamedTuple):
    documents: list[Path]
    others: list[Path]
    # A message for each folder inside it that could not be looked into.
    problems: list[str]


def is_imported_format(path: Path) -> bool:
    return path.suffix.lower() in _IMPORTED_SUFFIXES


def binder_of(path: Path) -> Path | None:
    """The file that lists a Scrivener project's texts, given that file or the project's folder."""
    if not os.path.isdir(path):
        return path if path.suffix.lower() == BINDER_SUFFIX else None
    with reading_errors(path):
        binders = [file for file in path.iterdir() if file.suffix.lower() == BINDER_SUFFIX]
    # A copy that a syncing service has made has a longer name.
    visible = (binder for binder in binders if not _IGNORED.match(binder.name))
    return min(visible, key=lambda binder: len(binder.name), default=None)


def project_or_file(path: Path) -> Path:
    """A Scrivener project goes by its folder, also when its binder was picked."""
    is_in_project = path.suffix.lower() == BINDER_SUFFIX and path.parent.suffix.lower() == _PROJECT_SUFFIX
    return path.parent if is_in_project else path


def listing_of(folder: Path) -> FolderListing:
    """In the order that a person would put them: 2 before 10. A Scrivener project is one document."""
    listing = FolderListing(documents=[], others=[], problems=[])
    waiting = deque([folder])
    visited = set()  # a link can lead back to a folder that has been listed
    while waiting:
        current = waiting.popleft()
        real_path = os.path.realpath(current)
        if real_path in visited:
            continue
        visited.add(real_path)
        try:
            waiting += _add_entries(current, listing)
        except TesseraError as error:
            listing.problems.append(str(error))
    listing.documents.sort(key=_natural_order)
    listing.others.sort(key=_natural_order)
    return listing


def _add_entries(folder: Path, listing: FolderListing) -> list[Path]:
    """Put one folder's files in the listing, and give the folders inside it."""
    if binder := binder_of(folder):
        listing.documents.append(binder)
        return []
    if folder.suffix.lower() == _PROJECT_SUFFIX:  # without its binder, the draft and the trash look alike
        listing.others.append(folder)
        return []
    with reading_errors(folder):
        entries = sorted(entry for entry in folder.iterdir() if not _IGNORED.match(entry.name))
    folders = []
    for entry in entries:
        if os.path.isdir(entry):
            folders.append(entry)
        elif entry.suffix.lower() in DOCUMENT_SUFFIXES and os.path.isfile(entry):
            listing.documents.append(entry)
        else:
            listing.others.append(entry)
    return folders


def files_in(path: Path, remarks: Remarks | None = None) -> list[Path]:
    """A file, or a folder's documents. The folder's other files are named in the remarks."""
    if not os.path.isdir(path):
        return [path]
    if binder := binder_of(path):
        return [binder]
    listing = listing_of(path)
    if not listing.documents:
        raise TesseraError(tr("{folder} holds no documents that Tessera reads.").format(folder=path))
    if remarks is not None:
        remarks.passed_over += [file.relative_to(path).as_posix() for file in listing.others]
        remarks.skipped += listing.problems
    return listing.documents


def _natural_order(file: Path) -> list[list[str | int]]:
    """A key in which "Chapter 1.md" comes before "Chapter 1b.md", and that before "Chapter 10.md".

    The empty name puts "Part 1.md" before the files of a folder "Part 1".
    """
    names = [*file.parent.parts, file.stem, "", file.suffix]
    return [_with_numbers(name.casefold()) for name in names]


def _with_numbers(name: str) -> list[str | int]:
    pieces = re.split(r"(\d+)", name)
    return [int(piece) if piece.isdecimal() else piece for piece in pieces]
