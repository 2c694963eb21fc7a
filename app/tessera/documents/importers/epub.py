"""E-books: the pages of the spine in reading order, with the chapters that the contents give."""

from urllib.parse import unquote
from xml.etree.ElementTree import Element

from tessera.documents.importers.archives import Archive, is_picture
from tessera.documents.importers.epub_chapters import mark_chapters
from tessera.documents.importers.epub_contents import read_contents
from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.html.links import Address, address_of
from tessera.documents.importers.html.markup import parse_page
from tessera.documents.importers.html.reader import HtmlReader
from tessera.language import tr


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
    nav_page = _nav_page(archive, list(items.values()), package_name)
    mark_chapters(read_contents(archive, nav_page, out), reader.anchors, out)
    reader.anchors.move_notes()


def _page_of(link: str, linking_page: str) -> str:
    return (address_of(link, linking_page) or Address("")).page


def _nav_page(archive: Archive, items: list[Element], package_name: str) -> str | None:
    for item in items:
        name = _page_of(item.get("href", ""), package_name)
        if "nav" in item.get("properties", "").split() and name in archive.names:
            return name
    return None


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
