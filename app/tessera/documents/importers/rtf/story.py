"""Turns RTF's text, paragraph ends and cell ends into blocks."""

from typing import NamedTuple

from tessera.documents.importers.blocks import Role, scene_break
from tessera.documents.importers.extraction import Extraction
from tessera.documents.importers.flow import Flow
from tessera.documents.importers.list_numbers import put_label
from tessera.documents.importers.paragraph_styles import NamedRole


class RtfParagraphFormat(NamedTuple):
    role: NamedRole = NamedRole(Role.BODY)
    centred: bool = False
    new_page: bool = False
    in_table: bool = False
    drop_cap: bool = False
    has_line_below: bool = False


class RtfStory:
    """A run of paragraphs and tables: the body, a note or a text box."""

    def __init__(self, out: Extraction, flow: Flow) -> None:
        self.flow = flow
        self.paragraph = out.new_paragraph()
        self.label = ""
        self.lists_contents = False
        # What a note has said of itself.
        self.is_numbered = False
        self.is_endnote = False
        self._out = out
        self._row_is_open = False
        self._cell_is_open = False

    def end_paragraph(self, styled: RtfParagraphFormat) -> None:
        if styled.drop_cap:
            return
        if styled.in_table:
            self._open_cell()
        role, level = styled.role
        is_rule = role is Role.SCENE_BREAK or (styled.has_line_below and not styled.in_table)
        if self.lists_contents:
            role = Role.CONTENTS
        block = self.paragraph.block(role, level, centred=styled.centred, new_page=styled.new_page)
        if label := " ".join(self.label.split()):
            put_label(block, label)
        self.flow.add(scene_break() if is_rule and not block.text.strip() else block)
        self.paragraph = self._out.new_paragraph()
        self.label = ""
        self.lists_contents = False

    def break_page(self, styled: RtfParagraphFormat) -> None:
        if self.paragraph.has_text:
            self.end_paragraph(styled)
        self.flow.break_page()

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
