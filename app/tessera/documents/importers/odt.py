"""OpenDocument text."""

import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from tessera.documents.importers.extraction import Extraction
from tessera.language import tr

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_SKIPPED = {"annotation", "tracked-changes", "image", "object", "desc", "scripts"}
_MOST_SPACES = 1000


def _describe(name: str) -> str:
    """What to tell the user was left out. Empty if nobody would miss it."""
    return {
        "annotation": tr("comments"),
        "image": tr("pictures"),
        "object": tr("embedded objects"),
    }.get(name, "")


def _name(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _number(element: ElementTree.Element, attribute: str) -> int:
    """A count or a level. A garbled one is no reason to refuse the text."""
    value = element.get(_TEXT + attribute, "").strip()
    return int(value) if re.fullmatch(r"\d{1,18}", value) else 1


class _OdtReader:
    def __init__(self, out: Extraction) -> None:
        self._out = out
        self.notes: list[str] = []

    def blocks(self, element: ElementTree.Element) -> Iterator[tuple[str, int]]:
        """Each paragraph below an element, with its heading level."""
        for child in element:
            name = _name(child)
            if self._skips(child) or name.endswith("-source"):  # an index's template, not its text
                continue
            if name in ("p", "h"):
                boxes: list[tuple[str, int]] = []
                text = "".join(self._inline(child, boxes))
                yield text, _number(child, "outline-level") if name == "h" else 0
                yield from boxes
            elif name == "table-row":
                yield "\t".join(" ".join(text for text, _ in self.blocks(cell)) for cell in child), 0
            else:
                yield from self.blocks(child)

    def _skips(self, element: ElementTree.Element) -> bool:
        name = _name(element)
        if name == "tracked-changes" and element.find(f".//{_TEXT}deletion") is not None:
            self._out.omit(tr("deleted text"))
        elif name in _SKIPPED and _describe(name):
            self._out.omit(_describe(name))
        return name in _SKIPPED

    def _inline(self, element: ElementTree.Element, boxes: list[tuple[str, int]]) -> Iterator[str]:
        yield re.sub("[ \t\n]+", " ", element.text or "")
        for child in element:
            name = _name(child)
            if name == "s":
                yield " " * min(_number(child, "c"), _MOST_SPACES)
            elif name in ("tab", "line-break"):
                yield "\t" if name == "tab" else "\n"
            elif name == "note":
                self.notes.append(" ".join(text for text, _ in self.blocks(child)))
                yield f"[{len(self.notes)}]"
            elif "xmlns:drawing" in child.tag:
                boxes += self.blocks(child)
            elif not self._skips(child):
                yield from self._inline(child, boxes)
            yield re.sub("[ \t\n]+", " ", child.tail or "")


def read_odt(archive: zipfile.ZipFile, out: Extraction) -> None:
    if "META-INF/manifest.xml" in archive.namelist() and b"encryption-data" in out.read_part(
        archive, "META-INF/manifest.xml"
    ):
        raise out.password_refusal()
    body = ElementTree.fromstring(out.read_part(archive, "content.xml")).find("{*}body/{*}text")
    if body is None:
        raise out.refusal(tr("{file} is a spreadsheet, drawing or slide show, not a text document."))
    out.progress(0.5)
    reader = _OdtReader(out)
    for text, heading in reader.blocks(body):
        out.add(text, heading)
    for note in reader.notes:
        out.add(note)
