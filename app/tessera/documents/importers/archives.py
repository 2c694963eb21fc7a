"""The zip files that .docx, .odt and .epub are."""

import zipfile
from collections.abc import Iterator
from typing import BinaryIO
from xml.etree.ElementTree import Element

from tessera.documents.importers.extraction import Extraction
from tessera.documents.importers.xml_parts import XmlEvent, parse, stream_events
from tessera.language import tr

_UNPACKED_LIMIT = 500_000_000
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".emf", ".wmf", ".svg", ".webp")
_NOT_TEXT = (*_PICTURES, ".ttf", ".otf", ".woff", ".mp3", ".mp4")
_EVENTS_BETWEEN_REPORTS = 500


class Archive:
    """The sizes are checked before anything is unpacked, and zipfile holds each part to its size."""

    def __init__(self, stream: BinaryIO, out: Extraction) -> None:
        self._zip = zipfile.ZipFile(stream)
        self._out = out
        parts = self._zip.infolist()
        self.names = frozenset(part.filename for part in parts)
        if any(part.flag_bits & 1 for part in parts):
            raise out.password_refusal()
        self._check(sum(part.file_size for part in parts if not part.filename.lower().endswith(_NOT_TEXT)))

    def read(self, name: str) -> bytes:
        self._check(self._zip.getinfo(name).file_size)
        return self._zip.read(name)

    def tree(self, name: str) -> Element:
        """A part that is not there is as good as empty."""
        return parse(self.read(name)) if name in self.names else Element("")

    def events(self, name: str, whole: frozenset[str], *, shows_progress: bool = True) -> Iterator[XmlEvent]:
        """For a part that can be too large to hold. Each report of progress is a chance to cancel."""
        size = self._zip.getinfo(name).file_size
        self._check(size)
        with self._zip.open(name) as part:
            for number, event in enumerate(stream_events(part, whole)):
                if number % _EVENTS_BETWEEN_REPORTS == 0:
                    self._out.progress(part.tell() / max(size, 1) if shows_progress else 0)
                yield event

    def _check(self, size: int) -> None:
        if size > _UNPACKED_LIMIT:
            raise self._out.refusal(tr("{file} unpacks to more than the limit of 500 MB of text."))


def is_picture(name: str) -> bool:
    return name.lower().endswith(_PICTURES)
