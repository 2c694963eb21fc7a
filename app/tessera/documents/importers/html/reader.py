"""Walks a page's tree and gives its paragraphs, as a browser would show them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from tessera.documents.importers.blocks import Block, Role, note_mark, scene_break
from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.html.links import Address, Anchors, address_of, note_number
from tessera.documents.importers.html.lists import HtmlList
from tessera.documents.importers.html.markup import parse_page
from tessera.documents.importers.html.meanings import Meaning, meaning_of
from tessera.documents.importers.html.selectors import Lineage
from tessera.documents.importers.html.styles import (
    Declarations,
    HtmlFormat,
    StyleSheets,
    breaks_page,
    draws_rule,
    formatted,
    is_hidden,
)
from tessera.documents.importers.list_numbers import BULLET, put_label
from tessera.documents.structure.sections import SectionKind
from tessera.documents.structure.titles import TitleForm, read_title

_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main nav ol option p pre section summary table td
    th tr ul""".split()  # noqa: SIM905
)
_OMISSIONS = {
    "script": Omission.SCRIPTS,
    "del": Omission.DELETED_TEXT,
    "img": Omission.PICTURES,
    "svg": Omission.PICTURES,
    "math": Omission.EQUATIONS,
    "rt": Omission.READINGS,
    "iframe": Omission.OBJECTS,
    "object": Omission.OBJECTS,
    "embed": Omission.OBJECTS,
    "video": Omission.OBJECTS,
    "audio": Omission.OBJECTS,
    "-comment": Omission.COMMENTS,
}
_SILENT = frozenset(("style", "title", "template", "noscript", "rp"))
_SPACES = re.compile(r"[ \t\r\n\f]+")
# Chinese and Japanese have no spaces, so a line break in the source is none.
_UNSPACED = "[\u3000-\u30ff\u3400-\u9fff\uff00-\uff9f]"
_BREAK_WITHOUT_SPACE = re.compile(rf"(?<={_UNSPACED})\n[ \t]*+(?={_UNSPACED})")
_QUOTATION_MARKS = ("“”", "‘’")
_WAYS_BACK = ("↩", "↑", "⏎", "^")
_BLOCKS_BETWEEN_REPORTS = 1000


class _Surroundings(NamedTuple):
    """What holds inside one element."""

    styled: HtmlFormat = HtmlFormat()
    meaning: Meaning = Meaning()
    lineage: Lineage = Lineage()
    list_: HtmlList | None = None
    # How many are open.
    quotations: int = 0
    in_link: bool = False


def read_html(data: bytes, out: Extraction) -> None:
    reader = HtmlReader(out)
    reader.read(parse_page(data, out), page="")
    reader.anchors.move_notes()


class HtmlReader:
    """One reads all the pages of a book, as they share style sheets and link to each other."""

    def __init__(self, out: Extraction) -> None:
        self.styles = StyleSheets()
        self.anchors = Anchors()
        self._out = out
        self._page = ""
        self._place = _Surroundings()
        self._paragraph = out.new_paragraph()
        self._label = ""
        # White space is held back until a word follows it on the same line.
        self._space = ""
        self._at_line_start = True
        self._has_plain_text = False
        # The last block, if it was nothing but a link. Two in a row are contents.
        self._bare_link: Block | None = None

    def read(self, tree: LexborHTMLParser, page: str) -> None:
        self._page = page
        self.anchors.open(Address(page))
        for style in tree.css("style"):
            if "print" not in (style.attributes.get("media") or ""):
                self.styles.add(style.text())
        # A page can be deeper than Python may recurse. Each step is a node, or the way out of one.
        steps: list[LexborNode | Callable[[], None]] = [tree.root] if tree.root else []
        while steps:
            step = steps.pop()
            if callable(step):
                step()
                continue
            if following := step.next:
                steps.append(following)
            if step.is_text_node:
                self._add_text(step.text_content or "")
            elif leave := self._enter(step):
                steps.append(leave)
                if first := step.first_child:
                    steps.append(first)
        self._end_paragraph()
        self.anchors.end_page(page)

    def _enter(self, node: LexborNode) -> Callable[[], None] | None:
        """Gives what to do on leaving the element, or None if what is inside it is not to be read."""
        tag = node.tag or ""
        if tag == "img":
            self._add_picture(node)
        if tag in _OMISSIONS:
            self._out.omit(_OMISSIONS[tag])
        if tag in _OMISSIONS or tag in _SILENT or not node.is_element_node:
            return None
        attributes = {name: value or "" for name, value in node.attributes.items()}
        outside = self._place
        lineage = self.styles.lineage(tag, attributes, outside.lineage)
        declarations = self.styles.declarations(tag, attributes, lineage)
        meaning = meaning_of(tag, attributes, outside.meaning)
        if meaning.is_page_head or (is_hidden(declarations) and not meaning.is_note):
            self._out.omit(Omission.PAGE_HEADS if meaning.is_page_head else Omission.HIDDEN_TEXT)
            return None
        is_block = tag in _BLOCKS or declarations.get("display") == "block"
        if is_block:
            self._end_paragraph()
        anchors = [Address(self._page, attributes[key]) for key in ("id", "name") if attributes.get(key)]
        for anchor in anchors:
            self.anchors.open(anchor)
        if tag == "a" and self._read_note_link(node, attributes):
            return None
        styled = formatted(outside.styled, declarations)
        self._place = outside._replace(styled=styled, meaning=meaning, lineage=lineage)
        self._begin(tag, attributes, declarations)
        if tag in ("p", "div") and _is_empty(node) and draws_rule(declarations):
            self._out.body.break_scene()

        def leave() -> None:
            if is_block:
                self._end_paragraph()
            self._finish(tag, declarations)
            for anchor in anchors:
                self.anchors.close(anchor)
            self._place = outside

        return leave

    def _begin(self, tag: str, attributes: dict[str, str], declarations: Declarations) -> None:
        if breaks_page(declarations, "before"):
            self._out.body.break_page()
        match tag:
            case "br":
                self._paragraph.add("\n")
                self._space = ""
                self._at_line_start = True
            case "hr" if not self._place.meaning.is_note:
                self._out.body.add(scene_break())
            case "tr":
                self._out.body.open_row()
            case "td" | "th":
                self._out.body.open_cell()
            case "a" if "href" in attributes:
                self._place = self._place._replace(in_link=bool(address_of(attributes["href"], self._page)))
            case "q":
                self._add_text(_QUOTATION_MARKS[self._place.quotations % 2][0])
                self._place = self._place._replace(quotations=self._place.quotations + 1)
            case "ul" | "ol":
                self._place = self._place._replace(list_=HtmlList(tag, attributes, declarations))
            case "li" if self._place.meaning.role is not Role.CONTENTS:
                items = self._place.list_
                self._label = items.next_label(attributes, declarations) if items else BULLET

    def _finish(self, tag: str, declarations: Declarations) -> None:
        if tag == "tr":
            self._out.body.close_row()
        elif tag == "q":
            self._add_text(_QUOTATION_MARKS[(self._place.quotations - 1) % 2][1])
        elif tag == "li":
            self._label = ""
        if breaks_page(declarations, "after"):
            self._out.body.break_page()

    def _add_picture(self, node: LexborNode) -> None:
        """A drop cap or a title may be a picture, whose description then gives its words."""
        words = (node.attributes.get("alt") or "").strip()
        if self._paragraph.has_text or not words:
            return
        is_initial = len(words.lstrip("\"“‘'")) == 1 and words.isupper()
        is_title = self._place.meaning.role is Role.HEADING and node.next is None
        if is_initial or (is_title and read_title(words).form is not TitleForm.NAME):
            self._add_text(words)

    def _read_note_link(self, node: LexborNode, attributes: dict[str, str]) -> bool:
        """True for a link to a note, and for the note's link back."""
        target = address_of(attributes.get("href", ":"), self._page)
        if target is None or not target.anchor:
            return False
        hints = " ".join(attributes.values())
        if "back" in hints and self._place.meaning.is_note:
            return True
        if node.text().strip("\ufe0e\ufe0f ") in _WAYS_BACK:
            return True
        neighbours = (node.parent, node.first_child)
        is_raised = any(neighbour and neighbour.tag == "sup" for neighbour in neighbours)
        number = note_number(node.text(), hints=hints, is_raised=is_raised)
        if number is None:
            return False
        if self._space and not self._at_line_start:
            self._paragraph.add(" ")
        self._space = ""
        self._at_line_start = False
        self._paragraph.add(note_mark(number))
        if not self.anchors.is_behind(target):
            self._paragraph.asides.append(self.anchors.refer(target, number))
        return True

    def _add_text(self, text: str) -> None:
        font = self._place.styled.font
        if self._place.styled.keeps_spaces:
            words = text
            space_after = ""
        else:
            collapsed = _SPACES.sub(" ", _BREAK_WITHOUT_SPACE.sub("", text))
            words = collapsed.strip(" ")
            if collapsed.startswith(" "):
                self._space = " "
            space_after = " " if collapsed.endswith(" ") else ""
        if not words:
            return
        self._paragraph.add(words if self._at_line_start else self._space + words, font)
        self._space = space_after
        self._at_line_start = False
        self._has_plain_text |= not self._place.in_link

    def _end_paragraph(self) -> None:
        meaning = self._place.meaning
        block = self._paragraph.block(meaning.role, meaning.level, centred=self._place.styled.centred)
        if block.text.strip():
            if self._label:
                put_label(block, self._label)
                self._label = ""
            if block.role is Role.HEADING and meaning.is_matter:
                block.kind = SectionKind.OTHER
            self._note_bare_link(block)
            self.anchors.blocks.append(block)
            self._out.body.add(block)
            if len(self.anchors.blocks) % _BLOCKS_BETWEEN_REPORTS == 0:
                self._out.progress(0)
        self._paragraph = self._out.new_paragraph()
        self._space = ""
        self._at_line_start = True
        self._has_plain_text = False

    def _note_bare_link(self, block: Block) -> None:
        earlier = self._bare_link
        self._bare_link = None if self._has_plain_text or not self._paragraph.has_text else block
        if earlier is None or self._bare_link is None:
            return
        if earlier.level == block.level and earlier.look.size == block.look.size:
            earlier.role = Role.CONTENTS
            block.role = Role.CONTENTS


def _is_empty(node: LexborNode) -> bool:
    children = node.iter(include_text=True)
    return all(child.tag == "br" or (child.is_text_node and not child.text().strip()) for child in children)
