"""Turns RTF's text, paragraph ends and cell ends into blocks."""

from tessera.documents.importers.blocks import Block, Role, as_note, note_mark
from tessera.documents.importers.extraction import Extraction
from tessera.documents.importers.flow import Flow
from tessera.documents.importers.list_numbers import put_label
from tessera.documents.importers.rtf.formatting import RtfParagraphFormat


class RtfStory:
    """A run of paragraphs and tables: the body, a note or a text box."""

    def __init__(self, out: Extraction, flow: Flow, depth: int = 0) -> None:
        self.flow = flow
        # How many stories it lies inside.
        self.depth = depth
        self.paragraph = out.new_paragraph()
        self.label = ""
        self.lists_contents = False
        self.has_rule = False
        self.has_ornament = False
        self.has_note_number = False
        self.is_endnote = False
        self._out = out
        self._row_is_open = False
        self._cell_is_open = False
        self._section_has_just_begun = False

    def add_note(self, number: str, blocks: list[Block]) -> None:
        self.paragraph.add(note_mark(number))
        self.paragraph.asides.append(as_note(number, blocks))

    def end_paragraph(self, styled: RtfParagraphFormat) -> None:
        if styled.drop_cap:
            return
        if styled.in_table:
            self._open_cell()
        role, level = styled.role
        if self.lists_contents:
            role = Role.CONTENTS
        block = self.paragraph.block(role, level, centred=styled.centred, new_page=styled.new_page)
        if label := " ".join(self.label.split()):
            put_label(block, label)
        self.flow.add_paragraph(block, has_line_below=styled.has_line_below)
        if self.has_rule or (self.has_ornament and not block.text.strip()):
            self.flow.break_scene()
        self.paragraph = self._out.new_paragraph()
        self.label = ""
        self.lists_contents = False
        self.has_rule = False
        self.has_ornament = False
        self._section_has_just_begun = False

    def break_page(self, styled: RtfParagraphFormat) -> None:
        if self.paragraph.has_text:
            self.end_paragraph(styled)
        self.flow.break_page()

    def break_section(self, styled: RtfParagraphFormat) -> None:
        """It starts a page, unless the new section goes on to say that it does not."""
        self.break_page(styled)
        self._section_has_just_begun = True

    def make_section_continuous(self) -> None:
        if self._section_has_just_begun:
            self.flow.stay_on_page()

    def end_cell(self, styled: RtfParagraphFormat) -> None:
        self.end_paragraph(styled._replace(in_table=True, drop_cap=False))
        self._cell_is_open = False

    def end_row(self) -> None:
        if self._row_is_open:
            self.flow.close_row()
        self._row_is_open = False
        self._cell_is_open = False

    def finish(self, styled: RtfParagraphFormat) -> None:
        self.end_row()
        if self.paragraph.has_text or self.paragraph.asides:
            self.end_paragraph(styled._replace(in_table=False, drop_cap=False))

    def _open_cell(self) -> None:
        if not self._row_is_open:
            self.flow.open_row()
        if not self._cell_is_open:
            self.flow.open_cell()
        self._row_is_open = True
        self._cell_is_open = True
