"""Reads a .docx in one pass over its XML."""

from collections.abc import Iterator

from tessera.documents.importers.archives import Archive
from tessera.documents.importers.docx.note_numbers import NOTE_KINDS
from tessera.documents.importers.docx.parts import WordParts
from tessera.documents.importers.docx.story import WHOLE, WordStory
from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.xml_parts import Visit, XmlEvent, attribute


def read_docx(archive: Archive, out: Extraction) -> None:
    parts = WordParts(archive, out)
    for kind in NOTE_KINDS:
        name = parts.name_of(f"{kind}s")
        if name in archive.names:
            _read_notes(kind, archive.events(name, WHOLE, shows_progress=False), parts, out)
    if parts.has_page_heads():
        out.omit(Omission.PAGE_HEADS)
    WordStory(parts, out, out.body).read(archive.events(parts.main, WHOLE))
    parts.note_numbers.fill_in(out.body.blocks)


def _read_notes(kind: str, events: Iterator[XmlEvent], parts: WordParts, out: Extraction) -> None:
    for visit, name, note in events:
        if visit is Visit.ENTER and name == kind:
            flow = out.new_flow()
            WordStory(parts, out, flow).read(_until_end_of(kind, events))
            parts.notes[kind, attribute(note, "id")] = flow.blocks


def _until_end_of(kind: str, events: Iterator[XmlEvent]) -> Iterator[XmlEvent]:
    for visit, name, element in events:
        if name == kind:
            return
        yield visit, name, element
