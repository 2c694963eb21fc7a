"""The numbers of footnotes and endnotes. A section says how its notes count only at its end."""

import re
from xml.etree.ElementTree import Element

from tessera.documents.importers.blocks import Block, with_asides
from tessera.documents.importers.docx.numbering import NUMBER_STYLES
from tessera.documents.importers.list_numbers import NumberStyle, spell
from tessera.documents.importers.xml_parts import attribute, children, whole_number

NOTE_KINDS = ("footnote", "endnote")
_DEFAULT_STYLES = {"footnote": NumberStyle.DIGITS, "endnote": NumberStyle.LOWER_ROMAN}
# XML cannot hold a NUL, so no text has one.
_STAND_IN = re.compile("\0(\\d+)\0")


class NoteNumbers:
    def __init__(self, settings: Element) -> None:
        self._settings = settings
        # The kinds of the notes that have no number yet, and the numbers of those before them.
        self._waiting: list[str] = []
        self._numbers: list[str] = []
        self._last: dict[str, int] = {}

    def stand_in(self, kind: str) -> str:
        """What to write for the next note's number, until `fill_in`."""
        self._waiting.append(kind)
        return f"\0{len(self._numbers) + len(self._waiting) - 1}\0"

    def end_section(self, section: Element) -> None:
        styles = {}
        for kind in set(self._waiting):
            of_document = children(self._settings.find(f"{{*}}{kind}Pr"))
            rules = of_document | children(section.find(f"{{*}}{kind}Pr"))
            styles[kind] = NUMBER_STYLES.get(attribute(rules.get("numFmt"), "val"), _DEFAULT_STYLES[kind])
            if kind not in self._last or attribute(rules.get("numRestart"), "val") == "eachSect":
                self._last[kind] = whole_number(attribute(rules.get("numStart"), "val"), 1) - 1
        for kind in self._waiting:
            self._last[kind] += 1
            self._numbers.append(spell(self._last[kind], styles[kind]))
        self._waiting = []

    def fill_in(self, blocks: list[Block]) -> None:
        self.end_section(Element(""))
        if not self._numbers:
            return
        for block in with_asides(blocks):
            block.text = _STAND_IN.sub(lambda stand_in: self._numbers[int(stand_in[1])], block.text)
