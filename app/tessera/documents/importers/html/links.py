"""Where links lead, and the footnotes that some of them stand for."""

import posixpath
import re
from typing import NamedTuple
from urllib.parse import unquote

from tessera.documents.importers.blocks import Block, Role, as_note, note_mark

_NOTE_NUMBER = re.compile(r"[\[(]?(\d{1,4}|[*†‡§]{1,3}|[ivxlc]{1,6}|[a-z])[\])]?")
_SAYS_NOTE = re.compile(r"(?i)note|fn|ftn|edn")
_LONGEST_NOTE = 30


class Address(NamedTuple):
    page: str
    # Empty for the top of the page.
    anchor: str = ""


class _Reference(NamedTuple):
    target: Address
    number: str
    # It follows the paragraph that refers to it, and is empty until the note has been found.
    aside: Block
    # How many blocks came before.
    place: int


def address_of(link: str, page: str) -> Address | None:
    """None for a link that leaves the document."""
    path, _, anchor = link.partition("#")
    if ":" in path:
        return None
    if path:
        page = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(path)))
    return Address(page, unquote(anchor))


def note_number(text: str, *, hints: str, is_raised: bool) -> str | None:
    """The number, if a link with this text refers to a note. `hints` are its attributes."""
    number = _NOTE_NUMBER.fullmatch(text.strip())
    is_bracketed = text.strip().startswith("[")
    return number[1] if number and (is_raised or is_bracketed or _SAYS_NOTE.search(hints)) else None


class Anchors:
    """A document's blocks in the order of their making, and which of them each anchor stands at."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._places: dict[Address, range] = {}
        self._references: list[_Reference] = []
        self._page_ends: dict[str, int] = {}

    def open(self, address: Address) -> None:
        self._places.setdefault(address, range(len(self.blocks), len(self.blocks) + 1))

    def close(self, address: Address) -> None:
        start = self._places[address].start
        self._places[address] = range(start, max(start + 1, len(self.blocks)))

    def end_page(self, page: str) -> None:
        self._page_ends[page] = len(self.blocks)

    def place_of(self, address: Address) -> int | None:
        """The number of the first block at an address. None if its page has no more, as a cover has not."""
        places = self._places.get(address) or self._places.get(Address(address.page))
        return places.start if places and places.start < self._page_ends[address.page] else None

    def place_after(self, page: str) -> int | None:
        """The number of the first block after a page."""
        place = self._page_ends.get(page, len(self.blocks))
        return place if place < len(self.blocks) else None

    def is_behind(self, address: Address) -> bool:
        return address in self._places

    def refer(self, target: Address, number: str) -> Block:
        """The block in which the note will stand."""
        aside = Block("", Role.ASIDE)
        self._references.append(_Reference(target, number, aside, len(self.blocks)))
        return aside

    def move_notes(self) -> None:
        """From the foot of the page or the end of the book, to their references."""
        for target, number, aside, place in self._references:
            places = self._places.get(target, range(0))
            if places.start <= place or len(places) > _LONGEST_NOTE:
                continue
            blocks = [block for block in self.blocks[places.start : places.stop] if block.text.strip()]
            if not blocks or any(block.role is Role.HEADING for block in blocks):
                continue
            own_number = (
                rf"\s*(?:{re.escape(note_mark(number))}|(?:\d+\.\s)?{re.escape(number)}\b[.)]?|\d+\.\s)"
            )
            blocks[0].text = re.sub(f"^{own_number}", "", blocks[0].text)
            aside.text = as_note(number, blocks).text
            for block in blocks:
                block.text = ""
                block.asides = ()
