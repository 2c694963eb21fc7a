"""Reads a .docx in one pass over its XML."""

import posixpath
from collections.abc import Iterable
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from tessera.documents.importers.archives import Archive
from tessera.documents.importers.blocks import Block, Font, Role, as_aside, as_note, note_mark, scene_break
from tessera.documents.importers.docx.note_numbers import NOTE_KINDS, NoteNumbers
from tessera.documents.importers.docx.numbering import WordNumbering
from tessera.documents.importers.docx.styles import WordFormat, WordStyles
from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.flow import Flow
from tessera.documents.importers.list_numbers import put_label
from tessera.documents.importers.xml_parts import (
    Visit,
    XmlEvent,
    attribute,
    children,
    local_name,
    tree_events,
)

_WHOLE = frozenset(("p", "sectPr", "sdtPr", "tblPr", "trPr", "tcPr", "AlternateContent", "oMathPara"))
_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "\u2011"}
_OMISSIONS = {
    "del": Omission.DELETED_TEXT,
    "commentReference": Omission.COMMENTS,
    "oMath": Omission.EQUATIONS,
    "oMathPara": Omission.EQUATIONS,
    "object": Omission.OBJECTS,
    "altChunk": Omission.OBJECTS,
    "subDoc": Omission.OBJECTS,
    "chart": Omission.OBJECTS,
    "relIds": Omission.OBJECTS,
    "rt": Omission.READINGS,
    "blip": Omission.PICTURES,
    "imagedata": Omission.PICTURES,
}
# Text that was moved is also at its new place.
_SILENT = frozenset(("pPr", "moveFrom", "sdtPr", "rubyPr", "delInstrText", "softHyphen"))
_LISTING_FIELDS = ("TOC", "INDEX")
_PRIVATE_USE = range(0xE000, 0xF900)


def read_docx(archive: Archive, out: Extraction) -> None:
    document = _WordDocument(archive, out)
    _Story(document, out.body).read(archive.events(document.main_part, _WHOLE))
    document.note_numbers.fill_in(out.body.blocks)


class _WordDocument:
    """The parts that the text refers to."""

    def __init__(self, archive: Archive, out: Extraction) -> None:
        self.out = out
        self.main_part = _main_part(archive)
        self.styles = WordStyles(archive.tree("word/styles.xml"))
        self.numbering = WordNumbering(archive.tree("word/numbering.xml"), self.styles, out)
        self.note_numbers = NoteNumbers(archive.tree("word/settings.xml"))
        self.notes: dict[tuple[str, str], list[Block]] = {}
        for kind in NOTE_KINDS:
            if f"word/{kind}s.xml" in archive.names:
                self._read_notes(kind, archive.events(f"word/{kind}s.xml", frozenset((kind,))))
        heads = (name for name in archive.names if name.startswith(("word/header", "word/footer")))
        if any(archive.tree(name).find(".//{*}r") is not None for name in heads):
            out.omit(Omission.PAGE_HEADS)

    def blocks_in(self, element: Element) -> list[Block]:
        flow = self.out.new_flow()
        _Story(self, flow).read(tree_events(element, _WHOLE))
        return flow.blocks

    def _read_notes(self, kind: str, events: Iterable[XmlEvent]) -> None:
        for visit, _, note in events:
            if visit is Visit.WHOLE:
                self.notes[kind, attribute(note, "id")] = self.blocks_in(note)


def _main_part(archive: Archive) -> str:
    """Word on the web calls it document2.xml."""
    for relationship in archive.tree("_rels/.rels"):
        if attribute(relationship, "Type").endswith("/officeDocument"):
            return posixpath.normpath(attribute(relationship, "Target")).lstrip("/")
    return "word/document.xml"


@dataclass
class _Field:
    instruction: str = ""
    shows_result: bool = False


class _Story:
    """A run of paragraphs and tables: the body, a note or a text box."""

    def __init__(self, document: _WordDocument, flow: Flow) -> None:
        self._document = document
        self._out = document.out
        self._flow = flow
        self._paragraph = self._out.new_paragraph()
        self._format = WordFormat()
        self._label = ""
        self._fields: list[_Field] = []
        # For each content control around this place, whether it is a table of contents.
        self._controls: list[bool] = []
        self._lists_contents = False
        self._has_rule = False
        # A note whose mark is the text that follows its reference.
        self._note_awaiting_mark: list[Block] | None = None

    def read(self, events: Iterable[XmlEvent]) -> None:
        self._follow(events)
        self._end_paragraph()

    def _follow(self, events: Iterable[XmlEvent]) -> None:
        for visit, name, element in events:
            match visit, name:
                case Visit.WHOLE, "p":
                    self._read_paragraph(element)
                case Visit.WHOLE, "sectPr":
                    self._document.note_numbers.end_section(element)
                case Visit.WHOLE, "AlternateContent":
                    self._follow(tree_events(_best_alternative(element), _WHOLE))
                case Visit.WHOLE, "sdtPr" if self._controls:
                    gallery = attribute(element.find(".//{*}docPartGallery"), "val")
                    self._controls[-1] = gallery == "Table of Contents"
                case Visit.ENTER, "sdt":
                    self._controls.append(False)
                case Visit.LEAVE, "sdt":
                    self._controls.pop()
                case Visit.ENTER, "tr":
                    self._flow.open_row()
                case Visit.ENTER, "tc":
                    self._end_paragraph()
                    self._flow.open_cell()
                case Visit.LEAVE, "tr":
                    self._end_paragraph()
                    self._flow.close_row()
                case _ if name in _OMISSIONS:
                    self._out.omit(_OMISSIONS[name])

    def _read_paragraph(self, element: Element) -> None:
        properties = children(element[0]) if len(element) and local_name(element[0].tag) == "pPr" else {}
        self._format = self._document.styles.paragraph(properties)
        mark = children(properties.get("rPr"))
        is_deleted = "del" in mark or "moveFrom" in mark
        if not is_deleted:
            self._label = self._document.numbering.next_label(self._format)
        self._read_inline(element, self._format.font)
        is_hidden = self._format.font.hidden or "vanish" in mark
        if is_hidden and not self._paragraph.has_text:
            self._label = ""
        # A drop cap has a paragraph to itself, and one whose end is deleted runs on into the next.
        if not (is_deleted or self._format.drop_cap):
            self._has_rule |= self._is_ruled(properties)
            self._end_paragraph()
        if "sectPr" in properties:
            self._document.note_numbers.end_section(properties["sectPr"])
            if attribute(properties["sectPr"].find("{*}type"), "val") != "continuous":
                self._flow.break_page()

    def _is_ruled(self, properties: dict[str, Element]) -> bool:
        """Word turns a typed --- into a line under the paragraph before it."""
        borders = children(properties.get("pBdr"))
        drawn = [name for name, border in borders.items() if attribute(border, "val") not in ("nil", "none")]
        return drawn == ["bottom"] and self._format.role.role is Role.BODY

    def _end_paragraph(self) -> None:
        role, level = self._format.role
        if self._lists_contents:
            role = Role.CONTENTS
        if role is Role.SCENE_BREAK:
            self._has_rule = not self._paragraph.has_text
            role = Role.BODY
        block = self._paragraph.block(
            role, level, centred=self._format.centred, new_page=self._format.new_page
        )
        if self._label:
            put_label(block, self._label)
        self._flow.add(block)
        if self._has_rule:
            self._flow.add(scene_break())
        self._paragraph = self._out.new_paragraph()
        self._format = WordFormat()
        self._label = ""
        self._lists_contents = False
        self._has_rule = False

    def _break_page(self) -> None:
        paragraph_format = self._format
        if self._paragraph.has_text:
            self._end_paragraph()
            self._format = paragraph_format
        self._flow.break_page()

    def _read_inline(self, parent: Element, font: Font) -> None:
        for element in parent:
            name = local_name(element.tag)
            if name == "t":
                self._add_text(element.text or "", font)
            elif name == "r":
                self._read_inline(element, self._format.font)
            elif name == "rPr":
                font = self._document.styles.font(font, element)
            elif name not in _SILENT:
                self._read_special(name, element, font)

    def _read_special(self, name: str, element: Element, font: Font) -> None:
        match name:
            case _ if name in _OMISSIONS:
                self._out.omit(_OMISSIONS[name])
            case _ if name in _CHARACTERS:
                self._add_text(_CHARACTERS[name], font)
            case "br" if attribute(element, "type") == "page":
                self._break_page()
            case "br":
                self._add_text("\n", font)
            case "sym":
                self._add_symbol(attribute(element, "char"), font)
            case "fldChar":
                self._follow_field(attribute(element, "fldCharType"))
            case "instrText" if self._fields:
                field = self._fields[-1]
                field.instruction = (field.instruction + (element.text or "")).lstrip()[:10]
            case "footnoteReference" | "endnoteReference" if not font.hidden:
                self._add_note(name.removesuffix("Reference"), element)
            case "txbxContent":
                self._paragraph.asides.append(as_aside(self._document.blocks_in(element)))
            case "AlternateContent":
                self._read_inline(_best_alternative(element), font)
            case "rect" if attribute(element, "hr") == "t":
                self._has_rule = True
            case _:
                self._read_inline(element, font)

    def _add_text(self, text: str, font: Font) -> None:
        if font.hidden:
            self._out.omit(Omission.HIDDEN_TEXT)
            return
        if self._fields or self._controls:
            if len(self._fields) > 1 and not self._fields[-2].shows_result:
                return  # a field in another's instruction
            is_in_listing = bool(self._fields) and self._fields[0].instruction.startswith(_LISTING_FIELDS)
            self._lists_contents |= is_in_listing or any(self._controls[:2])
        if self._note_awaiting_mark is None:
            self._paragraph.add(text, font)
        else:
            self._add_note_with_own_mark(text.strip(), self._note_awaiting_mark)

    def _add_symbol(self, code: str, font: Font) -> None:
        point = int(code[:4] or "F000", 16)
        if point in _PRIVATE_USE or not point:
            self._out.omit(Omission.SYMBOLS)
            if self._note_awaiting_mark is not None:
                self._add_note_with_own_mark("*", self._note_awaiting_mark)
        else:
            self._add_text(chr(point), font)

    def _follow_field(self, step: str) -> None:
        if step == "begin":
            self._fields.append(_Field())
        elif step == "separate" and self._fields:
            self._fields[-1].shows_result = True
        elif step == "end" and self._fields:
            self._fields.pop()

    def _add_note(self, kind: str, reference: Element) -> None:
        blocks = self._document.notes.pop((kind, attribute(reference, "id")), [])
        if attribute(reference, "customMarkFollows") in ("1", "true", "on"):
            self._note_awaiting_mark = blocks
            return
        number = self._document.note_numbers.stand_in(kind)
        self._paragraph.add(note_mark(number))
        if blocks:
            self._paragraph.asides.append(as_note(number, blocks))

    def _add_note_with_own_mark(self, mark: str, blocks: list[Block]) -> None:
        self._note_awaiting_mark = None
        if blocks:
            blocks[0].text = blocks[0].text.lstrip().removeprefix(mark)
        self._paragraph.add(note_mark(mark))
        self._paragraph.asides.append(as_note(mark, blocks))


def _best_alternative(element: Element) -> Element:
    """The same thing is stored for new programs and for old. The old way has an emoji as plain text."""
    fallback = element.find("{*}Fallback")
    if fallback is not None and fallback.find(".//{*}t") is not None:
        return fallback
    return element[0] if len(element) else element
