"""Which files of a folder make up its manuscript, and in what order."""

import os
import re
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
_IGNORED = re.compile(r"(?i)\.|~\$|~.*\.tmp$|(?:thumbs\.db|desktop\.ini|__macosx)$")


class FolderListing(NamedTuple):
    documents: list[Path]
    others: list[Path]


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
    documents = []
    others = []
    for parent, folders, files in os.walk(folder):
        projects = [name for name in folders if name.lower().endswith(_PROJECT_SUFFIX)]
        binders = (binder_of(Path(parent, name)) for name in projects if not _IGNORED.match(name))
        documents += [binder for binder in binders if binder]
        folders[:] = [name for name in folders if not _IGNORED.match(name) and name not in projects]
        for file in (Path(parent, name) for name in files if not _IGNORED.match(name)):
            if file.suffix.lower() in DOCUMENT_SUFFIXES and os.path.isfile(file):
                documents.append(file)
            else:
                others.append(file)
    return FolderListing(sorted(documents, key=_natural_order), sorted(others, key=_natural_order))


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
    return listing.documents


def _natural_order(file: Path) -> list[str | int]:
    """A key in which each run of digits counts as a number."""
    parts = re.split(r"(\d+)", str(file).casefold())
    return [int(part) if part.isdecimal() else part for part in parts]
