"""Reads an .odt in one pass over its XML."""

import re
from collections.abc import Iterable
from itertools import count
from xml.etree.ElementTree import Element

from tessera.documents.importers.archives import Archive
from tessera.documents.importers.blocks import (
    Block,
    Font,
    Paragraph,
    Role,
    as_aside,
    as_note,
    note_mark,
)
from tessera.documents.importers.drawn_lines import is_drawn_line
from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.flow import Flow
from tessera.documents.importers.list_numbers import put_label
from tessera.documents.importers.odt.lists import OdtLists
from tessera.documents.importers.odt.styles import STYLE_ELEMENTS, OdtStyles
from tessera.documents.importers.xml_parts import (
    Visit,
    XmlEvent,
    attribute,
    local_name,
    tree_events,
    whole_number,
)
from tessera.language import tr

_OMISSIONS = {
    "annotation": Omission.COMMENTS,
    "image": Omission.PICTURES,
    "object": Omission.OBJECTS,
    "object-ole": Omission.OBJECTS,
    "ruby-text": Omission.READINGS,
    "script": Omission.SCRIPTS,
}
_INDEXES = ("table-of-content", "alphabetical-index", "illustration-index", "table-index", "user-index")
# An index's template, a label that is worked out anyway, and what describes a picture.
_SILENT = frozenset(
    (*(f"{index}-source" for index in _INDEXES), "number", "note-citation", "desc", "scripts")
)
_WHOLE = frozenset(("p", "h", "tracked-changes", *_OMISSIONS, *_SILENT, *STYLE_ELEMENTS))
_OTHER_DOCUMENTS = ("spreadsheet", "presentation", "drawing")
_HIDDEN_PARAGRAPH = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}hidden-paragraph"
# Of those in one element, so that a small file cannot ask for gigabytes of them.
_MOST_SPACES = 100
_LENGTH = re.compile(r"(-?\d{1,9}(?:\.\d+)?)(in|cm|mm|pt)")
_POINTS_IN = {"in": 72, "cm": 28.35, "mm": 2.835, "pt": 1}
_WHITE_SPACE = re.compile("[ \t\n]{2,}|[\t\n]")


def read_odt(archive: Archive, out: Extraction) -> None:
    if archive.tree("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise out.password_refusal()
    document = _OdtDocument(out)
    shared_styles = archive.tree("styles.xml")
    for style in shared_styles.iterfind("{*}styles/*"):
        document.styles.add(style)
    pages = shared_styles.iterfind(".//{*}master-page")
    if any("".join(page.itertext()).strip() for page in pages):
        out.omit(Omission.PAGE_HEADS)
    _OdtStory(document, out.body).read(archive.events("content.xml", _WHOLE))


class _OdtDocument:
    def __init__(self, out: Extraction) -> None:
        self.out = out
        self.styles = OdtStyles()
        # For notes that do not say theirs.
        self.note_numbers = count(1)

    def blocks_in(self, element: Element) -> list[Block]:
        flow = self.out.new_flow()
        _OdtStory(self, flow).read(tree_events(element, _WHOLE))
        return flow.blocks


class _OdtStory:
    """A run of paragraphs, lists and tables: the body, a note or a text box."""

    def __init__(self, document: _OdtDocument, flow: Flow) -> None:
        self._document = document
        self._out = document.out
        self._flow = flow
        self._lists = OdtLists(document.styles, document.out)
        self._is_in_index = False
        self._hidden_section: Element | None = None

    def read(self, events: Iterable[XmlEvent]) -> None:
        for visit, name, element in events:
            if element is self._hidden_section:
                self._hidden_section = None
            elif self._hidden_section is not None:
                continue
            elif visit is Visit.WHOLE:
                self._read_whole(name, element)
            elif visit is Visit.ENTER:
                self._enter(name, element)
            else:
                self._leave(name)

    def _read_whole(self, name: str, element: Element) -> None:
        if name in ("p", "h"):
            self._read_paragraph(name, element)
        elif name in STYLE_ELEMENTS:
            self._document.styles.add(element)
        elif name in _OMISSIONS:
            self._out.omit(_OMISSIONS[name])
        elif element.find(".//{*}deletion") is not None:
            self._out.omit(Omission.DELETED_TEXT)

    def _enter(self, name: str, element: Element) -> None:
        if name == "list":
            self._lists.enter_list(element)
        elif name == "list-item":
            self._lists.enter_item(element)
        elif name == "table-row":
            self._flow.open_row()
        elif name == "table-cell":
            self._flow.open_cell()
        elif name in _INDEXES:
            self._is_in_index = True
        elif name == "section" and _is_hidden(element):
            self._hidden_section = element
            self._out.omit(Omission.HIDDEN_TEXT)
        elif name in _OTHER_DOCUMENTS:
            raise self._out.refusal(
                tr("{file} is a spreadsheet, drawing or slide show, not a text document.")
            )

    def _leave(self, name: str) -> None:
        if name == "list":
            self._lists.leave_list()
        elif name == "table-row":
            self._flow.close_row()
        elif name in _INDEXES:
            self._is_in_index = False

    def _read_paragraph(self, name: str, element: Element) -> None:
        styled = self._document.styles.paragraph(attribute(element, "style-name"))
        role, level = styled.role
        heading_level = max(1, whole_number(attribute(element, "outline-level"), 1)) if name == "h" else 0
        if self._is_in_index:
            role = Role.CONTENTS
        elif heading_level and role is not Role.TITLE:
            role = Role.HEADING
            level = heading_level
        paragraph = self._out.new_paragraph()
        self._read_inline(element, styled.font, paragraph)
        hiding_fields = element.iter(_HIDDEN_PARAGRAPH)
        if any(map(_is_hidden, hiding_fields)) or (styled.font.hidden and not paragraph.has_text):
            self._out.omit(Omission.HIDDEN_TEXT)
            return
        block = paragraph.block(role, level, centred=styled.centred, new_page=styled.new_page)
        if label := self._lists.next_label(element, styled, heading_level):
            put_label(block, label)
        self._flow.add_paragraph(block, has_line_below=styled.has_line_below)
        if not block.text.strip() and any(map(_is_line, element)):
            self._flow.break_scene()
        if styled.ends_page:
            self._flow.break_page()

    def _read_inline(self, parent: Element, font: Font, paragraph: Paragraph) -> None:
        self._add_stored_text(parent.text, font, paragraph)
        for element in parent:
            name = local_name(element.tag)
            if name == "span":
                styled = self._document.styles.font(font, attribute(element, "style-name"))
                self._read_inline(element, styled, paragraph)
            elif name == "s":
                spaces = min(whole_number(attribute(element, "c"), 1), _MOST_SPACES)
                self._add_text(" " * spaces, font, paragraph)
            elif name in ("tab", "line-break"):
                self._add_text("\t" if name == "tab" else "\n", font, paragraph)
            elif name in _OMISSIONS:
                self._out.omit(_OMISSIONS[name])
            elif font.hidden or (name == "hidden-text" and _is_hidden(element)):
                self._out.omit(Omission.HIDDEN_TEXT)
            elif name == "note":
                self._add_note(element, paragraph)
            elif "xmlns:drawing" in element.tag:
                paragraph.asides.append(as_aside(self._document.blocks_in(element)))
            elif name not in _SILENT:
                self._read_inline(element, font, paragraph)
            self._add_stored_text(element.tail, font, paragraph)

    def _add_stored_text(self, text: str | None, font: Font, paragraph: Paragraph) -> None:
        """White space in the XML is one space, and none at the start of a paragraph."""
        if not text:
            return
        # A soft hyphen only says where a word may be broken, and the other formats give none.
        text = _WHITE_SPACE.sub(" ", text).replace("\xad", "")
        self._add_text(text.lstrip(" ") if paragraph.is_empty else text, font, paragraph)

    def _add_text(self, text: str, font: Font, paragraph: Paragraph) -> None:
        if text and font.hidden:
            self._out.omit(Omission.HIDDEN_TEXT)
        elif text:
            paragraph.add(text, font)

    def _add_note(self, note: Element, paragraph: Paragraph) -> None:
        counted = next(self._document.note_numbers)
        number = note.findtext("{*}note-citation", "").strip() or str(counted)
        paragraph.add(note_mark(number))
        paragraph.asides.append(as_note(number, self._document.blocks_in(note)))


def _is_line(shape: Element) -> bool:
    if local_name(shape.tag) == "line":
        width = abs(_points(shape, "x2") - _points(shape, "x1"))
        height = abs(_points(shape, "y2") - _points(shape, "y1"))
        return is_drawn_line(width, height)
    # A text box can give only its width, and grow with its words.
    return bool(attribute(shape, "height")) and is_drawn_line(
        _points(shape, "width"), _points(shape, "height")
    )


def _points(shape: Element, name: str) -> float:
    length = _LENGTH.fullmatch(attribute(shape, name))
    return float(length[1]) * _POINTS_IN[length[2]] if length else 0


def _is_hidden(element: Element) -> bool:
    """A section or field that hides on a condition says how that came out."""
    return attribute(element, "display") == "none" or attribute(element, "is-hidden") == "true"
