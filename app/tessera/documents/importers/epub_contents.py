"""An e-book's contents: the titles, where they point, and how they nest."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from tessera.documents.importers.archives import Archive
from tessera.documents.importers.bookmarks import is_made_up
from tessera.documents.importers.extraction import Extraction
from tessera.documents.importers.html.links import Address, address_of
from tessera.documents.importers.html.markup import parse_page
from tessera.documents.importers.xml_parts import attribute
from tessera.language import tr


class ContentsEntry(NamedTuple):
    title: str
    address: Address
    # From 1.
    depth: int


def read_contents(archive: Archive, nav_page: str | None, out: Extraction) -> list[ContentsEntry]:
    """EPUB 3 has them as a page of links, and EPUB 2 in an NCX file."""
    entries = list(_nav_entries(archive, nav_page, out)) if nav_page else []
    ncx_files = [name for name in sorted(archive.names) if name.lower().endswith(".ncx")]
    if ncx_files and not entries:
        try:
            entries = list(_ncx_entries(archive.tree(ncx_files[0]).find("{*}navMap"), ncx_files[0], depth=1))
        except ParseError:
            out.remarks.leave_out(tr("the list of chapters, which is damaged"))
    return [entry for entry in entries if not is_made_up(entry.title)]


def _nav_entries(archive: Archive, name: str, out: Extraction) -> Iterator[ContentsEntry]:
    lists = parse_page(archive.read(name), out, is_xhtml=True).css("nav")
    contents = [each for each in lists if "toc" in (each.attributes.get("epub:type") or "toc")]
    for link in contents[0].css("a[href]") if contents else ():
        depth = 0
        outer = link.parent
        while outer is not None and outer.tag != "nav":
            depth += outer.tag == "li"
            outer = outer.parent
        if address := address_of(link.attributes["href"] or "", name):
            yield ContentsEntry(link.text(), address, max(depth, 1))


def _ncx_entries(parent: Element | None, name: str, depth: int) -> Iterator[ContentsEntry]:
    for point in () if parent is None else parent.iterfind("{*}navPoint"):
        if address := address_of(attribute(point.find("{*}content"), "src"), name):
            yield ContentsEntry(point.findtext("{*}navLabel/{*}text", ""), address, depth)
        yield from _ncx_entries(point, name, depth + 1)
