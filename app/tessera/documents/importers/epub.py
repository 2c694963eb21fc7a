"""E-books: the pages of the spine, in reading order."""

import posixpath
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

from tessera.documents.importers.extraction import Extraction
from tessera.documents.importers.html_text import read_html
from tessera.language import tr


def read_epub(archive: zipfile.ZipFile, out: Extraction) -> None:
    def xml(name: str) -> ElementTree.Element:
        return ElementTree.fromstring(out.read_part(archive, name))

    package_name = xml("META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
    package = xml(package_name)
    addresses = {item.get("id"): item.get("href", "") for item in package.iterfind(".//{*}item")}
    spine = dict.fromkeys(addresses[entry.get("idref")] for entry in package.iterfind(".//{*}itemref"))
    pages = [
        posixpath.normpath(posixpath.join(posixpath.dirname(package_name), unquote(page))) for page in spine
    ]
    if "META-INF/encryption.xml" in archive.namelist():  # fonts alone may be scrambled, which does no harm
        locked = {
            unquote(entry.get("URI", ""))
            for entry in xml("META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        }
        if locked.intersection(pages):
            raise out.refusal(tr("{file} is copy-protected (DRM), so its text cannot be read."))
    for number, page in enumerate(pages):
        out.progress(number / len(pages))
        if page.lower().endswith((".jpg", ".jpeg", ".png", ".gif")):
            out.omit(tr("pictures"))
        else:
            read_html(out.read_part(archive, page), out)
