"""E-books: the pages of the spine in reading order, with the chapters that the contents give."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError

from tessera.documents.importers.archives import Archive, is_picture
from tessera.documents.importers.blocks import Block, Role
from tessera.documents.importers.bookmarks import is_bare_label, is_made_up
from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.html.links import Address, Anchors, address_of
from tessera.documents.importers.html.markup import parse_page
from tessera.documents.importers.html.reader import HtmlReader
from tessera.documents.importers.xml_parts import attribute
from tessera.documents.structure.titles import plain_title, same_title
from tessera.language import tr

# A title may stand under an ornament or an epigraph.
_BLOCKS_SEARCHED = 3
_LONGEST_TITLE = 200


class _ContentsEntry(NamedTuple):
    title: str
    address: Address
    # From 1.
    depth: int


def read_epub(archive: Archive, out: Extraction) -> None:
    package_name = archive.tree("META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
    package = archive.tree(package_name)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    spine = (items[entry.get("idref")] for entry in package.findall(".//{*}itemref"))
    pages = list(dict.fromkeys(_page_of(item.get("href", ""), package_name) for item in spine))
    if not pages:
        raise ValueError("no spine")
    _check_unlocked(archive, pages, out)
    reader = HtmlReader(out)
    _read_pages(archive, pages, reader, out)
    entries = _contents(archive, list(items.values()), package_name, out)
    _mark_chapters([entry for entry in entries if not is_made_up(entry.title)], reader.anchors, out)
    reader.anchors.move_notes()


def _page_of(link: str, linking_page: str) -> str:
    return (address_of(link, linking_page) or Address("")).page


def _check_unlocked(archive: Archive, pages: list[str], out: Extraction) -> None:
    """Fonts alone may be scrambled, which does no harm."""
    references = archive.tree("META-INF/encryption.xml").iterfind(".//{*}CipherReference")
    if not {unquote(reference.get("URI", "")) for reference in references}.isdisjoint(pages):
        raise out.refusal(tr("{file} is copy-protected (DRM), so its text cannot be read."))


def _read_pages(archive: Archive, pages: list[str], reader: HtmlReader, out: Extraction) -> None:
    sheets_read = set()
    for number, page in enumerate(pages):
        out.progress(number / len(pages))
        if is_picture(page):
            out.omit(Omission.PICTURES)
            continue
        tree = parse_page(archive.read(page), out, is_xhtml=True)
        for link in tree.css("link[href]"):
            sheet = _page_of(link.attributes["href"] or "", page)
            if sheet.lower().endswith(".css") and sheet in archive.names and sheet not in sheets_read:
                sheets_read.add(sheet)
                reader.styles.add(archive.read(sheet).decode("utf-8-sig", "replace"))
        out.body.break_page()
        reader.read(tree, page)


def _contents(archive: Archive, items: list[Element], package: str, out: Extraction) -> list[_ContentsEntry]:
    """EPUB 3 has them as a page of links, and EPUB 2 in an NCX file."""
    for item in items:
        name = _page_of(item.get("href", ""), package)
        if "nav" in item.get("properties", "").split() and name in archive.names:
            return list(_nav_entries(archive, name, out))
    for name in sorted(archive.names):
        if name.lower().endswith(".ncx"):
            try:
                return list(_ncx_entries(archive.tree(name).find("{*}navMap"), name, depth=1))
            except ParseError:
                out.remarks.leave_out(tr("the list of chapters, which is damaged"))
    return []


def _nav_entries(archive: Archive, name: str, out: Extraction) -> Iterator[_ContentsEntry]:
    lists = parse_page(archive.read(name), out, is_xhtml=True).css("nav")
    contents = [each for each in lists if "toc" in (each.attributes.get("epub:type") or "toc")]
    for link in contents[0].css("a[href]") if contents else ():
        depth = 0
        outer = link.parent
        while outer is not None and outer.tag != "nav":
            depth += outer.tag == "li"
            outer = outer.parent
        if address := address_of(link.attributes["href"] or "", name):
            yield _ContentsEntry(link.text(), address, max(depth, 1))


def _ncx_entries(parent: Element | None, name: str, depth: int) -> Iterator[_ContentsEntry]:
    for point in () if parent is None else parent.iterfind("{*}navPoint"):
        if address := address_of(attribute(point.find("{*}content"), "src"), name):
            yield _ContentsEntry(point.findtext("{*}navLabel/{*}text", ""), address, depth)
        yield from _ncx_entries(point, name, depth + 1)


def _mark_chapters(entries: list[_ContentsEntry], anchors: Anchors, out: Extraction) -> None:
    """Each entry gets a heading: the page's own, a paragraph with its words, or else a new one."""
    places = [anchors.place_of(entry.address) for entry in entries]
    starts = set(places)
    levels: dict[int, int] = {}
    unmarked = []
    for entry, place in zip(entries, places, strict=True):
        opening = [] if place is None else _opening_blocks(anchors.blocks, place, starts)
        heading = next((block for block in opening if block.role in (Role.HEADING, Role.TITLE)), None)
        if heading and heading.kind is None and heading.role is Role.HEADING:
            levels.setdefault(entry.depth, heading.level)
        elif opening and not heading:
            unmarked.append((entry, opening))
    new_headings: dict[int, list[Block]] = {}
    for entry, opening in unmarked:
        level = levels.get(entry.depth, entry.depth)
        if not _promote(opening, entry.title, level) and len(entries) > 1:
            new_headings.setdefault(id(opening[0]), []).append(Block(entry.title, Role.HEADING, level))
    body = out.body
    body.blocks = [each for block in body.blocks for each in (*new_headings.get(id(block), ()), block)]


def _opening_blocks(blocks: list[Block], place: int, starts: set[int | None]) -> list[Block]:
    """The first few at a place, short of the next entry's."""
    opening = blocks[place : place + 1]
    for later in range(place + 1, min(place + _BLOCKS_SEARCHED, len(blocks))):
        if later in starts or len(blocks[later - 1].text) > _LONGEST_TITLE:
            break
        opening.append(blocks[later])
    return opening


def _promote(opening: list[Block], title: str, level: int) -> bool:
    """False if none of the blocks is the title, or a line of it."""
    short = [block for block in opening if len(block.text) <= _LONGEST_TITLE]
    printed = [block for block in short if same_title(title, plain_title(block.text))]
    if short and is_bare_label(short[0].text):
        printed.append(short[0])
    for block in printed:
        block.text = plain_title(block.text)
        block.role = Role.HEADING
        block.level = level
    return bool(printed)
