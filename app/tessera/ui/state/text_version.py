"""A document's text at one moment, with all that is worked out from it whatever the plan."""

from collections.abc import Callable
from typing import NamedTuple

from tessera.documents.earlier_draft import EarlierDraft
from tessera.documents.editions import Changes, Edition
from tessera.documents.manuscript import Manuscript
from tessera.documents.structure.rulings import Ruling
from tessera.indexing.folds import unfold
from tessera.indexing.positions import Position, PositionMap
from tessera.quoting.structure import Structure


class VersionBasis(NamedTuple):
    """All that a version depends on."""

    revision: int
    file_starts: tuple[tuple[str, Position], ...]
    rulings: tuple[Ruling, ...]
    corrections: tuple[Ruling, ...]
    earlier: EarlierDraft | None


class TextVersion(NamedTuple):
    basis: VersionBasis
    structure: Structure
    places: PositionMap
    edition: Edition
    changes: Changes | None


def version_of(basis: VersionBasis, snapshot: Callable[[], str], last: TextVersion | None) -> TextVersion:
    """This takes time, so it runs on a worker."""
    if last and last.basis == basis:
        return last
    shown = snapshot()
    places = PositionMap(shown)
    text = unfold(shown)
    files = tuple((title, places.offset(start)) for title, start in basis.file_starts)
    structure = Structure(Manuscript(text, files=files, rulings=basis.rulings), basis.corrections)
    edition = Edition(text, structure.listed_sections, last.edition if last else None)
    changes = basis.earlier.changes_in(text, edition, basis.corrections) if basis.earlier else None
    return TextVersion(basis, structure, places, edition, changes)
