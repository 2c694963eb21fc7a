"""Reads RTF in one pass, keeping a state for each open group."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from tessera.documents.importers.blocks import Font, Role, as_aside
from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.fields import WordField
from tessera.documents.importers.flow import Flow
from tessera.documents.importers.list_numbers import BULLET
from tessera.documents.importers.paragraph_styles import NamedRole
from tessera.documents.importers.rtf import formatting, words
from tessera.documents.importers.rtf.code_pages import CODE_PAGE_WORDS, SYMBOLS, CodePages
from tessera.documents.importers.rtf.formatting import RtfParagraphFormat
from tessera.documents.importers.rtf.note_numbers import NOTE_WORDS, RtfNoteNumbers
from tessera.documents.importers.rtf.passing_over import GROUPS_TO_PASS_OVER, pass_over
from tessera.documents.importers.rtf.story import RtfStory
from tessera.documents.importers.rtf.stylesheet import style_roles
from tessera.documents.importers.rtf.tokens import CLOSE, OPEN, TEXT, CutShortError, RtfToken, RtfTokens
from tessera.language import tr

# For a link's address: any text to put after the link.
TextAfterLink = Callable[[str], str]

_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
_HIGH_SURROGATES = range(0xD800, 0xDC00)
_LONGEST_LABEL = 100
# Each note or box copies the text of those inside it, so deeper ones are read as part of it.
_DEEPEST_ASIDE = 8
_PARAGRAPHS_BETWEEN_REPORTS = 200
_PLAIN_FONT = Font()
_PLAIN_PARAGRAPH = RtfParagraphFormat()


class _Target(Enum):
    TEXT = auto()
    LABEL = auto()
    INSTRUCTION = auto()


@dataclass(slots=True)
class _Group:
    """What holds between a pair of braces."""

    story: RtfStory
    target: _Target = _Target.TEXT
    font: Font = _PLAIN_FONT
    font_number: int | None = None
    deleted: bool = False
    paragraph: RtfParagraphFormat = _PLAIN_PARAGRAPH
    # How many bytes follow each \u character, for programs that cannot show it.
    stand_in_length: int = 1
    field: WordField | None = None
    in_contents: bool = False
    on_close: list[Callable[[], None]] | None = None

    def inner(self) -> "_Group":
        """It starts as this one is, but has nothing to do on closing."""
        return _Group(
            story=self.story,
            target=self.target,
            font=self.font,
            font_number=self.font_number,
            deleted=self.deleted,
            paragraph=self.paragraph,
            stand_in_length=self.stand_in_length,
            field=self.field,
            in_contents=self.in_contents,
        )


def read_rtf(source: bytes, out: Extraction, flow: Flow, after_link: TextAfterLink = lambda _: "") -> None:
    try:
        _RtfReader(source, out, flow, after_link).read()
    except CutShortError as error:
        raise out.refusal(tr("{file} is cut short: the end of the document is missing.")) from error


class _RtfReader:
    def __init__(self, source: bytes, out: Extraction, flow: Flow, after_link: TextAfterLink) -> None:
        self._tokens = RtfTokens(source)
        self._out = out
        self._after_link = after_link
        self._group = _Group(RtfStory(out, flow))
        self._outer_groups: list[_Group] = []
        self._code_pages = CodePages(out)
        self._style_roles: dict[int | None, NamedRole] = {}
        self._note_numbers = RtfNoteNumbers()
        self._bytes_to_skip = 0
        self._high_surrogate = ""
        self._paragraphs = 0

    def read(self) -> None:
        self._take(self._tokens.next())
        self._on_close(lambda: self._group.story.finish(self._group.paragraph))
        while self._outer_groups:
            self._take(self._tokens.next())
        if self._tokens.has_more_words():
            self._out.remarks.leave_out(tr("what follows the mark that ends the document"))

    def _take(self, token: RtfToken) -> None:
        word, value, data = token
        if word == TEXT:
            self._add_bytes(data)
            return
        self._bytes_to_skip = 0
        group = self._group
        if word == OPEN:
            self._outer_groups.append(group)
            self._group = group.inner()
        elif word == CLOSE:
            self._close_group()
        elif word == "u":
            self._add_units([value or 0, *self._tokens.further_units(group.stand_in_length)])
        elif word in formatting.FONT_WORDS:
            group.font = formatting.changed_font(group.font, word, value)
        elif word in formatting.PARAGRAPH_WORDS:
            group.paragraph = formatting.changed_paragraph(group.paragraph, word, value)
        elif word in words.CHARACTERS:
            self._add_text(words.CHARACTERS[word])
        elif word in GROUPS_TO_PASS_OVER:
            self._pass_over(word)
        elif word in words.DIVISIONS:
            self._divide(word)
        elif word in words.DESTINATIONS:
            self._open_destination(word)
        elif word in CODE_PAGE_WORDS:
            self._code_pages.set(word, value)
        elif word in NOTE_WORDS:
            self._note_numbers.set(word, value)
        else:
            self._set_state(word, value)

    def _on_close(self, finish: Callable[[], None]) -> None:
        if self._group.on_close is None:
            self._group.on_close = []
        self._group.on_close.append(finish)

    def _close_group(self) -> None:
        for finish in self._group.on_close or ():
            finish()
        self._group = self._outer_groups.pop()

    def _pass_over(self, word: str) -> None:
        pass_over(word, self._tokens.rest_of_group(), self._group.story, self._out)

    def _set_state(self, word: str, value: int | None) -> None:
        group = self._group
        match word:
            case "f":
                group.font_number = value
            case "plain":
                group.font = _PLAIN_FONT
                group.font_number = None
                group.deleted = False
            case "s":
                role = self._style_roles.get(value, NamedRole(Role.BODY))
                group.paragraph = group.paragraph._replace(role=role)
            case "deleted" | "mvf":
                group.deleted = value != 0
            case "uc":
                group.stand_in_length = max(0, value or 0)
            case "chftn" if not (group.deleted or group.font.hidden):
                group.story.has_note_number = True
            case "ftnalt":
                group.story.is_endnote = True

    def _divide(self, word: str) -> None:
        group = self._group
        if word == "cell":
            group.story.end_cell(group.paragraph)
        elif word == "row":
            group.story.end_row()
        elif group.deleted or group.target is not _Target.TEXT:
            return
        elif word == "page":
            group.story.break_page(group.paragraph)
        elif word == "sect":
            group.story.break_section(group.paragraph)
            self._note_numbers.end_section()
        elif word == "sbknone":
            group.story.make_section_continuous()
        else:
            group.story.end_paragraph(group.paragraph)
            self._paragraphs += 1
            if self._paragraphs % _PARAGRAPHS_BETWEEN_REPORTS == 0:
                self._out.progress(self._tokens.share_read)

    # Text

    def _add_bytes(self, data: bytes) -> None:
        shown = data[self._bytes_to_skip :]
        self._bytes_to_skip = max(0, self._bytes_to_skip - len(data))
        if not shown:
            return
        page = self._code_pages.of_font(self._group.font_number)
        if page != SYMBOLS:
            self._add_text(shown.decode(page, "replace"))
        elif shown.isspace() or self._group.target is _Target.INSTRUCTION:
            self._add_text(shown.decode("latin-1"))
        elif self._group.target is _Target.LABEL or shown.strip() == b"\xb7":
            self._add_text(BULLET)
        else:
            self._out.omit(Omission.SYMBOLS)
            self._group.story.has_ornament = True

    def _add_units(self, values: list[int]) -> None:
        """UTF-16 units, written as signed numbers."""
        self._bytes_to_skip = self._group.stand_in_length
        units = self._high_surrogate + "".join([chr(value % 0x10000) for value in values])
        self._high_surrogate = ""
        if ord(units[-1]) in _HIGH_SURROGATES:  # its other half is still to come
            self._high_surrogate = units[-1]
            units = units[:-1]
        text = units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        self._add_text(text.replace("\u2028", "\n").replace("\0", ""))

    def _add_text(self, text: str) -> None:
        group = self._group
        story = group.story
        if group.target is _Target.INSTRUCTION and group.field:
            group.field.add_instruction(text)
        elif group.deleted:
            self._out.omit(Omission.DELETED_TEXT)
        elif group.font.hidden:
            self._out.omit(Omission.HIDDEN_TEXT)
        elif group.target is _Target.LABEL:
            story.label = (story.label + _PRIVATE_USE.sub(BULLET, text))[:_LONGEST_LABEL]
        else:
            story.paragraph.add(text, group.font)
            if group.field:
                group.field.has_result = True
            if group.in_contents:
                story.lists_contents = True

    # Groups whose text goes elsewhere

    def _open_destination(self, word: str) -> None:
        group = self._group
        match word:
            case "*":
                self._read_starred_group()
            case "fonttbl":
                self._code_pages.read_fonts(self._tokens.rest_of_group())
            case "stylesheet":
                self._style_roles = style_roles(self._tokens.rest_of_group(), self._code_pages.of_document)
            case "upr":
                self._skip_first_group()
            case "listtext" | "pntext":
                group.target = _Target.LABEL
            case "field":
                group.field = WordField()
                self._on_close(partial(self._finish_field, group.field))
            case "fldinst":
                group.target = _Target.INSTRUCTION
                group.field = group.field or WordField()
            case "fldrslt" if group.field and group.field.lists_contents:
                group.in_contents = True
            case "footnote" | "shptxt" | "dptxbxtext":
                self._open_aside(is_note=word == "footnote")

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

    def _finish_field(self, field: WordField) -> None:
        if text := field.closing_text(self._out):
            self._add_text(text)
        elif field.link and (text := self._after_link(field.link)):
            self._group.story.paragraph.add(text)

    def _open_aside(self, *, is_note: bool) -> None:
        group = self._group
        outer = group.story
        if group.deleted or group.font.hidden:
            self._out.omit(Omission.DELETED_TEXT if group.deleted else Omission.HIDDEN_TEXT)
            self._tokens.skip_group()
            return
        if outer.depth >= _DEEPEST_ASIDE:
            self._add_text(" ")
            return
        aside = RtfStory(self._out, self._out.new_flow(), depth=outer.depth + 1)
        # The sign for the number can stand before the note, inside it, or both.
        aside.has_note_number = is_note and outer.has_note_number
        outer.has_note_number = False
        self._group = _Group(
            aside,
            font_number=group.font_number,
            stand_in_length=group.stand_in_length,
            on_close=group.on_close,
        )
        self._on_close(partial(self._finish_aside, aside, outer))

    def _finish_aside(self, aside: RtfStory, outer: RtfStory) -> None:
        aside.finish(self._group.paragraph)
        if aside.has_note_number:
            outer.add_note(self._note_numbers.take(is_endnote=aside.is_endnote), aside.flow.blocks)
        else:
            outer.paragraph.asides.append(as_aside(aside.flow.blocks))
