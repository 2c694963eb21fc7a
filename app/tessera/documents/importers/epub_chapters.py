"""The headings that an e-book's contents give to its pages."""

from collections import Counter
from collections.abc import Container
from itertools import pairwise

from tessera.documents.importers.blocks import Block, Role
from tessera.documents.importers.bookmarks import is_bare_label
from tessera.documents.importers.epub_contents import ContentsEntry
from tessera.documents.importers.extraction import Extraction
from tessera.documents.importers.html.links import Anchors
from tessera.documents.structure.sections import SectionKind
from tessera.documents.structure.titles import TitleForm, plain_title, read_title, same_title

# A title may stand under an ornament or an epigraph.
_BLOCKS_SEARCHED = 3
_LONGEST_TITLE = 200


def mark_chapters(entries: list[ContentsEntry], anchors: Anchors, out: Extraction) -> None:
    """Each entry gets a heading: the page's own, a paragraph with its words, or else a new one."""
    places = _places(entries, anchors)
    starts = Counter(places)
    openings = [[] if place is None else _opening_blocks(anchors.blocks, place, starts) for place in places]
    headings = [
        _own_heading(entry, opening, shares_place=starts[place] > 1)
        for entry, opening, place in zip(entries, openings, places, strict=True)
    ]
    levels: dict[int, int] = {}
    for entry, heading in zip(entries, headings, strict=True):
        if heading and heading.kind is None and heading.role is Role.HEADING:
            levels.setdefault(entry.depth, heading.level)
    new_headings: dict[int, list[Block]] = {}
    for number, (entry, opening) in enumerate(zip(entries, openings, strict=True)):
        if headings[number] or not opening:
            continue
        level = levels.get(entry.depth, entry.depth)
        headings[number] = _promote(opening, entry.title, level)
        if headings[number] is None and len(entries) > 1:
            new_headings.setdefault(id(opening[0]), []).append(Block(entry.title, Role.HEADING, level))
    _mark_parts(entries, headings, anchors)
    body = out.body
    body.blocks = [each for block in body.blocks for each in (*new_headings.get(id(block), ()), block)]


def _places(entries: list[ContentsEntry], anchors: Anchors) -> list[int | None]:
    """A title that is a picture on a page of its own opens the next page, if no other entry does."""
    places = [anchors.place_of(entry.address) for entry in entries]
    taken = set(places)
    for number, entry in enumerate(entries):
        form = read_title(entry.title).form
        if places[number] is None and form is not TitleForm.MATTER:
            following = anchors.place_after(entry.address.page)
            if following not in taken or form is TitleForm.PART:
                places[number] = following
    return places


def _opening_blocks(blocks: list[Block], place: int, starts: Container[int | None]) -> list[Block]:
    """The first few at a place, short of the next entry's."""
    opening = blocks[place : place + 1]
    for later in range(place + 1, min(place + _BLOCKS_SEARCHED, len(blocks))):
        if later in starts or len(blocks[later - 1].text) > _LONGEST_TITLE:
            break
        opening.append(blocks[later])
    return opening


def _own_heading(entry: ContentsEntry, opening: list[Block], *, shares_place: bool) -> Block | None:
    """A part's entry may point at its first chapter, whose heading is not the part's."""
    for block in opening:
        is_chapters = shares_place and _names_part(entry.title) and not same_title(entry.title, block.text)
        if block.role in (Role.HEADING, Role.TITLE) and not is_chapters:
            return block
    return None


def _promote(opening: list[Block], title: str, level: int) -> Block | None:
    """Gives a block that is the title or a line of it, if there is one."""
    short = [block for block in opening if len(block.text) <= _LONGEST_TITLE]
    printed = [block for block in short if same_title(title, plain_title(block.text))]
    if short and is_bare_label(short[0].text) and not _names_part(title):
        printed.append(short[0])
    for block in printed:
        block.text = plain_title(block.text)
        block.role = Role.HEADING
        block.level = level
    return printed[0] if printed else None


def _names_part(title: str) -> bool:
    return read_title(title).form is TitleForm.PART


def _mark_parts(entries: list[ContentsEntry], headings: list[Block | None], anchors: Anchors) -> None:
    """A name with a page to itself, and entries inside it, is a part's. A single one is the book's."""
    parts = []
    for (entry, following), heading in zip(pairwise(entries), headings, strict=False):
        if heading is None or heading.kind or following.depth <= entry.depth:
            continue
        end = anchors.place_after(entry.address.page)
        has_page_to_itself = end is not None and anchors.blocks[end - 1] is heading
        if has_page_to_itself and read_title(entry.title).form in (TitleForm.NAME, TitleForm.NUMBERED):
            parts.append(heading)
    if len(parts) > 1:
        for heading in parts:
            heading.kind = SectionKind.PART
