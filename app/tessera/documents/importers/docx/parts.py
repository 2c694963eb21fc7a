"""The parts of a .docx that its text refers to."""

import posixpath
from collections import defaultdict
from xml.etree.ElementTree import Element

from tessera.documents.importers.archives import Archive
from tessera.documents.importers.blocks import Block
from tessera.documents.importers.docx.note_numbers import NoteNumbers
from tessera.documents.importers.docx.numbering import WordNumbering
from tessera.documents.importers.docx.styles import WordStyles
from tessera.documents.importers.extraction import Extraction
from tessera.documents.importers.xml_parts import attribute


class WordParts:
    """Their names are only a custom: Word on the web has document2.xml, and others have styles2.xml."""

    def __init__(self, archive: Archive, out: Extraction) -> None:
        self._archive = archive
        mains = _related_parts(archive, "")["officeDocument"]
        self.main = mains[0] if mains else "word/document.xml"
        self._related = _related_parts(archive, self.main)
        self.styles = WordStyles(self._tree("styles"))
        self.numbering = WordNumbering(self._tree("numbering"), self.styles, out)
        self.note_numbers = NoteNumbers(self._tree("settings"))
        # By kind and id. Each is taken out where the text refers to it.
        self.notes: dict[tuple[str, str], list[Block]] = {}

    def name_of(self, kind: str) -> str:
        names = self._related[kind]
        return names[0] if names else f"word/{kind}.xml"

    def has_page_heads(self) -> bool:
        """Word also stores empty ones."""
        for name in self._archive.names:
            if name.startswith(("word/header", "word/footer")) and name.endswith(".xml"):
                words = self._archive.tree(name).itertext()
                if any(word.strip() for word in words):
                    return True
        return False

    def _tree(self, kind: str) -> Element:
        return self._archive.tree(self.name_of(kind))


def _related_parts(archive: Archive, part: str) -> defaultdict[str, list[str]]:
    """The names of the parts that one part refers to, by their kind. "" stands for the whole file."""
    folder, name = posixpath.split(part)
    related = defaultdict(list)
    for relationship in archive.tree(posixpath.join(folder, "_rels", f"{name}.rels")):
        kind = posixpath.basename(attribute(relationship, "Type"))
        target = posixpath.join(folder, attribute(relationship, "Target"))
        related[kind].append(posixpath.normpath(target).lstrip("/"))
    return related
