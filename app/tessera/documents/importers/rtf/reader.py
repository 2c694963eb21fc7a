"""Reads RTF in one pass, keeping a state for each open group."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from tessera.documents.importers.blocks import Block, Font, Role, as_aside, as_note, note_mark
from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.flow import Flow
from tessera.documents.importers.list_numbers import BULLET, STYLES_BY_EXAMPLE, NumberStyle, spell
from tessera.documents.importers.paragraph_styles import NamedRole, role_of_outline_level
from tessera.documents.importers.rtf import tables, words
from tessera.documents.importers.rtf.story import RtfParagraphFormat, RtfStory
from tessera.documents.importers.rtf.tokens import CLOSE, OPEN, TEXT, CutShortError, RtfToken, RtfTokens
from tessera.language import tr

# For a link's address: the number and the text of the note that it stands for, if any.
LinkedNote = Callable[[str], tuple[str, list[Block]] | None]

_LINK = re.compile(r'HYPERLINK\s+"([^"]*)"')
# Word writes ruby as an equation field: the reading raised, and then the word.
_RUBY = re.compile(r"\s*EQ\b[^(]*\(\\s\\up ?\d*\([^()]*\)[,;]([^()]*)\)")
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
_HIGH_SURROGATES = range(0xD800, 0xDC00)
_PARAGRAPHS_BETWEEN_REPORTS = 200


class _Target(Enum):
    TEXT = auto()
    LABEL = auto()
    INSTRUCTION = auto()


class _State(NamedTuple):
    story: RtfStory
    target: _Target = _Target.TEXT
    font: Font = Font()
    font_number: int | None = None
    deleted: bool = False
    paragraph: RtfParagraphFormat = RtfParagraphFormat()
    # How many bytes follow each \u character, for programs that cannot show it.
    stand_in_length: int = 1
    instruction: list[str] | None = None
    in_contents: bool = False


@dataclass
class _OpenGroup:
    state_outside: _State
    on_close: list[Callable[[], None]] = field(default_factory=list)


@dataclass
class _NoteCount:
    style: NumberStyle
    next_number: int = 1

    def take(self) -> str:
        self.next_number += 1
        return spell(self.next_number - 1, self.style)


def read_rtf(source: bytes, out: Extraction, flow: Flow, linked_note: LinkedNote = lambda _: None) -> None:
    try:
        _RtfReader(source, out, flow, linked_note).read()
    except CutShortError as error:
        raise out.refusal(tr("{file} is cut short: the end of the document is missing.")) from error


class _RtfReader:
    def __init__(self, source: bytes, out: Extraction, flow: Flow, linked_note: LinkedNote) -> None:
        self._tokens = RtfTokens(source)
        self._out = out
        self._linked_note = linked_note
        self._state = _State(RtfStory(out, flow))
        self._groups: list[_OpenGroup] = []
        self._code_page = "cp1252"
        self._default_font: int | None = None
        self._font_pages: dict[int | None, str] = {}
        self._style_roles: dict[int | None, NamedRole] = {}
        self._note_counts = {
            "ftn": _NoteCount(NumberStyle.DIGITS),
            "aftn": _NoteCount(NumberStyle.LOWER_ROMAN),
        }
        self._bytes_to_skip = 0
        self._high_surrogate = ""
        self._paragraphs = 0

    def read(self) -> None:
        self._take(self._tokens.next())
        self._on_close(lambda: self._state.story.finish(self._state.paragraph))
        while self._groups:
            self._take(self._tokens.next())

    def _take(self, token: RtfToken) -> None:
        word, value, data = token
        if word == TEXT:
            self._add_bytes(data)
            return
        self._bytes_to_skip = 0
        if word == OPEN:
            self._groups.append(_OpenGroup(self._state))
        elif word == CLOSE:
            group = self._groups.pop()
            for finish in group.on_close:
                finish()
            self._state = group.state_outside
        elif word == "u":
            self._add_unit(value or 0)
        elif word in words.CHARACTERS:
            self._add_text(words.CHARACTERS[word])
        elif word in words.OMITTED_GROUPS or word in words.SILENT_GROUPS:
            self._pass_over(word)
        else:
            self._set_font(word, value)
            self._set_paragraph(word, value)
            self._divide(word)
            self._open_destination(word)
            self._set_document(word, value)

    def _on_close(self, finish: Callable[[], None]) -> None:
        self._groups[-1].on_close.append(finish)

    def _pass_over(self, word: str) -> None:
        if word in words.OMITTED_GROUPS:
            self._out.omit(words.OMITTED_GROUPS[word])
        self._tokens.skip_group()

    # Text

    def _add_bytes(self, data: bytes) -> None:
        shown = data[self._bytes_to_skip :]
        self._bytes_to_skip = max(0, self._bytes_to_skip - len(data))
        number = self._default_font if self._state.font_number is None else self._state.font_number
        page = self._font_pages.get(number, self._code_page)
        if not shown:
            return
        if page != tables.SYMBOLS:
            self._add_text(shown.decode(page, "replace"))
        elif shown.isspace() or self._state.target is _Target.INSTRUCTION:
            self._add_text(shown.decode("latin-1"))
        elif self._state.target is _Target.LABEL or shown.strip() == b"\xb7":
            self._add_text(BULLET)
        else:
            self._out.omit(Omission.SYMBOLS)

    def _add_unit(self, value: int) -> None:
        """A UTF-16 unit, written as a signed number."""
        self._bytes_to_skip = self._state.stand_in_length
        unit = value % 0x10000
        if unit in _HIGH_SURROGATES:
            self._high_surrogate = chr(unit)
            return
        units = (self._high_surrogate + chr(unit)).encode("utf-16-le", "surrogatepass")
        self._high_surrogate = ""
        self._add_text(units.decode("utf-16-le", "replace").replace("\u2028", "\n").replace("\0", ""))

    def _add_text(self, text: str) -> None:
        state = self._state
        if state.target is _Target.INSTRUCTION and state.instruction is not None:
            state.instruction.append(text)
        elif state.deleted:
            self._out.omit(Omission.DELETED_TEXT)
        elif state.font.hidden:
            self._out.omit(Omission.HIDDEN_TEXT)
        elif state.target is _Target.LABEL:
            state.story.label = (state.story.label + _PRIVATE_USE.sub(BULLET, text))[:100]
        else:
            state.story.paragraph.add(text, state.font)
            state.story.lists_contents |= state.in_contents

    # Formatting

    def _set_font(self, word: str, value: int | None) -> None:
        state = self._state
        is_on = value != 0
        match word:
            case "plain":
                self._state = state._replace(font=Font(), font_number=None, deleted=False)
            case "f":
                self._state = state._replace(font_number=value)
            case "fs":
                self._state = state._replace(font=state.font._replace(size=(value or 24) / 2))
            case "b":
                self._state = state._replace(font=state.font._replace(bold=is_on))
            case "i":
                self._state = state._replace(font=state.font._replace(italic=is_on))
            case "v":
                self._state = state._replace(font=state.font._replace(hidden=is_on))
            case "deleted" | "mvf":
                self._state = state._replace(deleted=is_on)
            case "uc":
                self._state = state._replace(stand_in_length=max(0, value or 0))

    def _set_paragraph(self, word: str, value: int | None) -> None:
        styled = self._state.paragraph
        match word:
            case "pard":
                styled = RtfParagraphFormat()
            case "s":
                styled = styled._replace(role=self._style_roles.get(value, NamedRole(Role.BODY)))
            case "outlinelevel" if styled.role.role in (Role.BODY, Role.HEADING) and value is not None:
                styled = styled._replace(role=role_of_outline_level(value))
            case "qc" | "ql" | "qr" | "qj":
                styled = styled._replace(centred=word == "qc")
            case "pagebb":
                styled = styled._replace(new_page=value != 0)
            case "intbl":
                styled = styled._replace(in_table=True)
            case "dropcapli":
                styled = styled._replace(drop_cap=bool(value))
            case "brdrb":
                styled = styled._replace(has_line_below=True)
            case _:
                return
        self._state = self._state._replace(paragraph=styled)

    def _divide(self, word: str) -> None:
        state = self._state
        if word in words.PARAGRAPH_ENDS and not state.deleted and state.target is _Target.TEXT:
            state.story.end_paragraph(state.paragraph)
            self._paragraphs += 1
            if self._paragraphs % _PARAGRAPHS_BETWEEN_REPORTS == 0:
                self._out.progress(self._tokens.share_read)
        elif word in ("page", "sect"):
            state.story.break_page(state.paragraph)
        elif word == "cell":
            state.story.end_cell(state.paragraph)
        elif word == "row":
            state.story.end_row()

    def _set_document(self, word: str, value: int | None) -> None:
        if word in tables.DOCUMENT_CODE_PAGES:
            self._code_page = tables.DOCUMENT_CODE_PAGES[word]
        elif word == "ansicpg" and value:
            page = tables.code_page(value)
            self._code_page = page or self._code_page
            if page is None:
                self._out.remarks.leave_out(tr("the letters of code page {number}").format(number=value))
        elif word == "deff":
            self._default_font = value
        elif word.startswith(("ftn", "aftn")):
            self._set_note_count(word, value)

    def _set_note_count(self, word: str, value: int | None) -> None:
        before, _, setting = word.partition("ftn")
        count = self._note_counts[f"{before}ftn"]
        if setting == "start":
            count.next_number = value or 1
        elif setting in words.NOTE_NUMBER_WORDS:
            count.style = STYLES_BY_EXAMPLE[words.NOTE_NUMBER_WORDS[setting]]
        elif setting == "alt":
            self._state.story.is_endnote = True

    # Groups whose text goes elsewhere

    def _open_destination(self, word: str) -> None:
        state = self._state
        match word:
            case "*":
                self._read_starred_group()
            case "fonttbl":
                self._font_pages = tables.font_code_pages(self._tokens.rest_of_group(), self._code_page)
            case "stylesheet":
                self._style_roles = tables.style_roles(self._tokens.rest_of_group())
            case "upr":
                self._skip_first_group()
            case "listtext" | "pntext":
                self._state = state._replace(target=_Target.LABEL)
            case "field":
                self._state = state._replace(instruction=[])
                self._on_close(self._finish_field)
            case "fldinst":
                self._state = state._replace(target=_Target.INSTRUCTION, instruction=self._instruction())
            case "fldrslt" if "".join(self._instruction()[:9]).lstrip().startswith(("TOC", "INDEX")):
                self._state = state._replace(in_contents=True)
            case "chftn":
                state.story.is_numbered = True
            case "footnote" | "shptxt" | "dptxbxtext" if state.deleted or state.font.hidden:
                self._tokens.skip_group()
            case "footnote" | "shptxt" | "dptxbxtext":
                aside = RtfStory(self._out, self._out.new_flow())
                self._state = _State(
                    aside, stand_in_length=state.stand_in_length, font_number=state.font_number
                )
                self._on_close(partial(self._finish_aside, aside, state.story))

    def _instruction(self) -> list[str]:
        return [] if self._state.instruction is None else self._state.instruction

    def _read_starred_group(self) -> None:
        token = self._tokens.next()
        while token.word == TEXT and not token.data.strip():
            token = self._tokens.next()
        if token.word in words.STARRED_GROUPS_TO_READ or token.word in (OPEN, CLOSE):
            self._take(token)
        else:
            self._pass_over(token.word)

    def _skip_first_group(self) -> None:
        """It is the same as the second, without Unicode."""
        while self._tokens.next().word != OPEN:
            pass
        self._tokens.skip_group()
        self._tokens.next()

    def _finish_field(self) -> None:
        instruction = "".join(self._instruction())
        paragraph = self._state.story.paragraph
        link = _LINK.search(instruction)
        if ruby := _RUBY.match(instruction):
            self._add_text(ruby[1])
            self._out.omit(Omission.READINGS)
        elif link and (note := self._linked_note(link[1])):
            paragraph.add(note_mark(note[0]))
            paragraph.asides.append(as_note(*note))

    def _finish_aside(self, aside: RtfStory, outer: RtfStory) -> None:
        aside.finish(self._state.paragraph)
        if aside.is_numbered:
            number = self._note_counts["aftn" if aside.is_endnote else "ftn"].take()
            outer.paragraph.add(note_mark(number))
            outer.paragraph.asides.append(as_note(number, aside.flow.blocks))
        else:
            outer.paragraph.asides.append(as_aside(aside.flow.blocks))
