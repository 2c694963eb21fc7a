"""From an importer's blocks to a manuscript. A heading gets Markdown's #, so that it survives saving."""

from tessera.documents.importers.blocks import Block, Role, with_asides
from tessera.documents.importers.extraction import Extraction
from tessera.documents.importers.looks import find_headings_by_look
from tessera.documents.manuscript import Manuscript
from tessera.documents.origin import Origin
from tessera.documents.structure.guessing import could_be_heading
from tessera.documents.structure.headings import has_hashes
from tessera.documents.structure.lines import LONGEST_TITLE
from tessera.documents.structure.rulings import rulings_for
from tessera.documents.structure.sections import SectionKind
from tessera.documents.text_format import normalise_newlines
from tessera.indexing.positions import Offset
from tessera.tokenizing.spelling import without_lone_surrogates

_DEEPEST_HEADING = 6
_BETWEEN = "\n\n"
_NEVER_HEADINGS = (Role.CONTENTS, Role.LIST_ITEM, Role.ASIDE)
# A book's title stands in this share of its paragraphs, from the start.
_TITLE_PAGES = 0.15


def compose(extraction: Extraction) -> Manuscript:
    blocks = [block for block in with_asides(extraction.body.blocks) if block.text.strip()]
    _settle_titles(blocks)
    has_known_chapters = sum(block.kind is SectionKind.CHAPTER for block in blocks) > 1
    if not has_known_chapters:
        find_headings_by_look(blocks)
    has_headings = any(block.role is Role.HEADING and block.kind is None for block in blocks)
    texts = []
    kinds: dict[Offset, SectionKind | None] = {}
    start = 0
    for block in blocks:
        text = without_lone_surrogates(normalise_newlines(_text_of(block)))
        if block.kind:
            kinds[Offset(start)] = block.kind
        elif block.role in _NEVER_HEADINGS or (block.role is Role.BODY and has_headings and text[0] == "#"):
            kinds |= dict.fromkeys(_misleading_lines(text, start))
        texts.append(text)
        start += len(text) + len(_BETWEEN)
    text = _BETWEEN.join(texts)
    return Manuscript(
        text, Origin(imported=True), rulings=tuple(rulings_for(text, kinds)), remarks=extraction.remarks
    )


def _settle_titles(blocks: list[Block]) -> None:
    """Some writers give every chapter the Title style, and some give a whole paragraph a heading's."""
    places = [place for place, block in enumerate(blocks) if block.role is Role.TITLE]
    are_headings = len(places) > 1 and places[-1] > len(blocks) * _TITLE_PAGES
    for block in blocks:
        if block.role is Role.HEADING and are_headings:
            block.level += 1
        elif block.role is Role.TITLE:
            block.role = Role.HEADING
            block.level = 1
            block.kind = None if are_headings else SectionKind.OTHER
        if block.role is Role.HEADING and len(block.text) > LONGEST_TITLE - _DEEPEST_HEADING - 1:
            block.role = Role.BODY
            block.kind = None


def _text_of(block: Block) -> str:
    if block.role is Role.HEADING:
        hashes = "#" * min(max(block.level, 1), _DEEPEST_HEADING)
        return f"{hashes} {' '.join(block.text.split())}"
    return block.text.strip("\n").rstrip(" \t\n")


def _misleading_lines(text: str, start: int) -> list[Offset]:
    """The starts of the lines that the outline might take for headings."""
    starts = []
    for line in text.split("\n"):
        words = line.strip()
        if words and (has_hashes(words) or could_be_heading(words)):
            starts.append(Offset(start))
        start += len(line) + 1
    return starts
