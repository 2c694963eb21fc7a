"""Turns Word's paragraphs, runs and tables into blocks."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from tessera.documents.importers.blocks import Block, Font, Role, as_aside, as_note, note_mark
from tessera.documents.importers.docx.open_fields import OpenFields
from tessera.documents.importers.docx.parts import WordParts
from tessera.documents.importers.drawn_lines import is_drawn_line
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
    whole_number,
)

_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "\u2011"}
_OMISSIONS = {
    "del": Omission.DELETED_TEXT,
    "commentReference": Omission.COMMENTS,
    "oMath": Omission.EQUATIONS,
    "oMathPara": Omission.EQUATIONS,
    "object": Omission.OBJECTS,
    "altChunk": Omission.OBJECTS,
    "subDoc": Omission.OBJECTS,
    "contentPart": Omission.OBJECTS,
    "chart": Omission.OBJECTS,
    "relIds": Omission.OBJECTS,
    "rt": Omission.READINGS,
    "blip": Omission.PICTURES,
    "imagedata": Omission.PICTURES,
}
# Text that was moved is also at its new place.
_SILENT = frozenset(("moveFrom", "tblPr", "tblGrid", "trPr", "tcPr", "sdtEndPr", "rubyPr"))
# A paragraph is not among these, as one can be as long as a book.
WHOLE = frozenset(("r", "pPr", "sectPr", "sdtPr", "AlternateContent", *_OMISSIONS, *_SILENT))
_PRIVATE_USE = range(0xE000, 0xF900)
_DRAWING_UNITS_IN_A_POINT = 12_700


class WordStory:
    """A run of paragraphs and tables: the body, a note or a text box."""

    def __init__(self, parts: WordParts, out: Extraction, flow: Flow) -> None:
        self._parts = parts
        self._out = out
        self._flow = flow
        self._fields = OpenFields(out)
        self._paragraph = out.new_paragraph()
        self._properties: dict[str, Element] = {}
        self._format = parts.styles.default
        self._label = ""
        self._lists_contents = False
        self._has_rule = False
        self._has_ornament = False
        self._start_of_section = 0
        # A note whose mark is the text that follows its reference.
        self._note_awaiting_mark: list[Block] | None = None

    def read(self, events: Iterable[XmlEvent]) -> None:
        self._follow(events)
        self._end_unfinished_paragraph()

    def _follow(self, events: Iterable[XmlEvent]) -> None:
        for visit, name, element in events:
            if name == "r":
                self._read_run(element, self._format.font)
            elif visit is Visit.WHOLE:
                self._read_whole(name, element)
            elif visit is Visit.ENTER:
                self._enter(name, element)
            else:
                self._leave(name)

    def _read_whole(self, name: str, element: Element) -> None:
        if name == "pPr":
            self._properties = children(element)
            self._format = self._parts.styles.paragraph(self._properties)
        elif name == "sectPr":
            self._end_section(element)
        elif name == "sdtPr":
            self._fields.describe_control(element)
        elif name == "AlternateContent":
            self._follow(tree_events(_best_alternative(element), WHOLE))
        elif name in _OMISSIONS:
            self._out.omit(_OMISSIONS[name])

    def _enter(self, name: str, element: Element) -> None:
        if name == "sdt":
            self._fields.enter_control()
        elif name == "fldSimple":
            self._fields.begin()
            self._fields.add_instruction(attribute(element, "instr"))
            self._fields.start_result()
        elif name == "tr":
            self._end_unfinished_paragraph()
            self._flow.open_row()
        elif name == "tc":
            self._flow.open_cell()

    def _leave(self, name: str) -> None:
        if name == "p":
            self._leave_paragraph()
        elif name == "sdt":
            self._fields.leave_control()
        elif name == "fldSimple":
            self._add_text(self._fields.end(), self._format.font)
        elif name == "tc":
            self._end_unfinished_paragraph()
        elif name == "tr":
            self._flow.close_row()

    # Paragraphs

    def _leave_paragraph(self) -> None:
        # A drop cap has a paragraph to itself, and one whose end is deleted runs on into the next.
        if not (self._is_end_deleted() or self._format.drop_cap):
            self._end_paragraph()
        if "sectPr" in self._properties:
            self._end_section(self._properties["sectPr"])
        self._properties = {}
        self._format = self._parts.styles.default
        self._label = ""

    def _is_end_deleted(self) -> bool:
        mark = children(self._properties.get("rPr"))
        return "del" in mark or "moveFrom" in mark

    def _end_unfinished_paragraph(self) -> None:
        if self._paragraph.has_text or self._paragraph.asides:
            self._end_paragraph()

    def _end_paragraph(self) -> None:
        self._settle_unmarked_note()
        styled = self._format
        role, level = styled.role
        if self._lists_contents:
            role = Role.CONTENTS
        block = self._paragraph.block(role, level, centred=styled.centred, new_page=styled.new_page)
        self._put_label(block)
        self._flow.add_paragraph(block, has_line_below=styled.has_line_below)
        if self._has_rule or (self._has_ornament and not block.text.strip()):
            self._flow.break_scene()
        self._paragraph = self._out.new_paragraph()
        self._lists_contents = False
        self._has_rule = False
        self._has_ornament = False

    def _put_label(self, block: Block) -> None:
        """Of a paragraph that a page break divides, only the first piece has it."""
        if self._label or self._is_end_deleted():
            return
        self._label = self._parts.numbering.next_label(self._format)
        if not self._label:
            return
        end_mark = self._parts.styles.font(self._format.font, self._properties.get("rPr"))
        if self._paragraph.has_text or not end_mark.hidden:
            put_label(block, self._label)

    def _break_page(self) -> None:
        self._end_unfinished_paragraph()
        self._flow.break_page()

    def _end_section(self, section: Element) -> None:
        """A section says how it began only at its end."""
        self._parts.note_numbers.end_section(section)
        begins = attribute(section.find("{*}type"), "val")
        if self._start_of_section and begins not in ("continuous", "nextColumn"):
            self._flow.break_page_before(self._start_of_section)
        self._start_of_section = len(self._flow.blocks)

    # Runs

    def _read_run(self, run: Element, font: Font) -> None:
        for element in run:
            name = local_name(element.tag)
            if name == "t":
                self._add_text(element.text or "", font)
            elif name == "rPr":
                font = self._parts.styles.font(font, element)
            elif name == "fldChar":
                self._follow_field(attribute(element, "fldCharType"), font)
            elif name == "instrText":
                self._fields.add_instruction(element.text or "")
            elif name in _OMISSIONS:
                self._out.omit(_OMISSIONS[name])
            elif font.hidden:
                self._out.omit(Omission.HIDDEN_TEXT)
            elif name not in _SILENT:
                self._read_special(name, element, font)

    def _read_special(self, name: str, element: Element, font: Font) -> None:
        match name:
            case _ if name in _CHARACTERS:
                self._add_text(_CHARACTERS[name], font)
            case "br" if attribute(element, "type") == "page":
                self._break_page()
            case "br":
                self._add_text("\n", font)
            case "sym":
                self._add_symbol(attribute(element, "char"), font)
            case "footnoteReference" | "endnoteReference":
                self._add_note(name.removesuffix("Reference"), element)
            case "txbxContent" | "txBody":
                flow = self._out.new_flow()
                WordStory(self._parts, self._out, flow).read(tree_events(element, WHOLE))
                self._paragraph.asides.append(as_aside(flow.blocks))
            case "textpath":  # WordArt
                self._paragraph.asides.append(as_aside([Block(attribute(element, "string"))]))
            case "AlternateContent":
                self._read_run(_best_alternative(element), font)
            case "extent" if is_drawn_line(_points(element, "cx"), _points(element, "cy")):
                self._has_ornament = True
            case "rect" if attribute(element, "hr") == "t":
                self._has_rule = True
            case _:
                self._read_run(element, font)

    def _add_text(self, text: str, font: Font) -> None:
        if not text or not self._fields.admit_text():
            return
        if font.hidden:
            self._out.omit(Omission.HIDDEN_TEXT)
        elif self._note_awaiting_mark is not None:
            self._add_note_with_own_mark(text.strip(), self._note_awaiting_mark)
        else:
            self._paragraph.add(text, font)
            if self._fields.lists_contents:
                self._lists_contents = True

    def _add_symbol(self, code: str, font: Font) -> None:
        point = int(code[:4] or "0", 16)
        if point and point not in _PRIVATE_USE:
            self._add_text(chr(point), font)
            return
        self._out.omit(Omission.SYMBOLS)
        self._has_ornament = True
        self._settle_unmarked_note()

    def _follow_field(self, step: str, font: Font) -> None:
        if step == "begin":
            self._fields.begin()
        elif step == "separate":
            self._fields.start_result()
        elif step == "end":
            self._add_text(self._fields.end(), font)

    # Notes

    def _add_note(self, kind: str, reference: Element) -> None:
        self._settle_unmarked_note()
        blocks = self._parts.notes.pop((kind, attribute(reference, "id")), [])
        if attribute(reference, "customMarkFollows") in ("1", "true", "on"):
            self._note_awaiting_mark = blocks
            return
        number = self._parts.note_numbers.stand_in(kind)
        self._paragraph.add(note_mark(number))
        if blocks:
            self._paragraph.asides.append(as_note(number, blocks))

    def _settle_unmarked_note(self) -> None:
        """A note's own mark can be missing, or be a sign that Tessera cannot show."""
        if self._note_awaiting_mark is not None:
            self._add_note_with_own_mark("*", self._note_awaiting_mark)

    def _add_note_with_own_mark(self, mark: str, blocks: list[Block]) -> None:
        self._note_awaiting_mark = None
        if blocks:
            blocks[0].text = blocks[0].text.lstrip().removeprefix(mark)
        self._paragraph.add(note_mark(mark))
        self._paragraph.asides.append(as_note(mark, blocks))


def _points(extent: Element, side: str) -> float:
    return whole_number(attribute(extent, side), 0) / _DRAWING_UNITS_IN_A_POINT


def _best_alternative(element: Element) -> Element:
    """The same thing is stored for new programs and for old. The old way has an emoji as plain text."""
    fallback = element.find("{*}Fallback")
    if fallback is not None and fallback.find(".//{*}t") is not None:
        return fallback
    return element[0] if len(element) else element
