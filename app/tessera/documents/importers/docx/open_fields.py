"""The fields and content controls that are open at a place in the text."""

from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from tessera.documents.importers.extraction import Extraction
from tessera.documents.importers.fields import WordField
from tessera.documents.importers.xml_parts import attribute


@dataclass
class _OpenField:
    field: WordField = field(default_factory=WordField)
    is_at_result: bool = False
    is_listing: bool = False


class OpenFields:
    """A field can start in one paragraph and end in another, and can stand in another's instruction."""

    def __init__(self, out: Extraction) -> None:
        self._out = out
        self._fields: list[_OpenField] = []
        # For each content control, whether it is a table of contents.
        self._controls: list[bool] = []
        # How many of them are listings, and how many fields are still at their instructions.
        self._listings = 0
        self._instructions = 0

    @property
    def lists_contents(self) -> bool:
        return self._listings > 0

    def begin(self) -> None:
        self._fields.append(_OpenField())
        self._instructions += 1

    def add_instruction(self, text: str) -> None:
        if self._fields:
            self._fields[-1].field.add_instruction(text)

    def start_result(self) -> None:
        if not self._fields or self._fields[-1].is_at_result:
            return
        innermost = self._fields[-1]
        innermost.is_at_result = True
        self._instructions -= 1
        if innermost.field.lists_contents:
            innermost.is_listing = True
            self._listings += 1

    def end(self) -> str:
        """Gives any text that the field shows but has not stored."""
        if not self._fields:
            return ""
        self.start_result()
        ended = self._fields.pop()
        if ended.is_listing:
            self._listings -= 1
        if self._fields and self._fields[-1].is_at_result and ended.field.has_result:
            self._fields[-1].field.has_result = True
        return ended.field.closing_text(self._out)

    def admit_text(self) -> bool:
        """Take note of some text. It does not show if its field is part of another's instruction."""
        if not self._fields:
            return True
        innermost = self._fields[-1]
        innermost.field.has_result = True
        # Text straight after a field's start is kept, so that a field that never ends loses no words.
        return not (innermost.is_at_result and self._instructions)

    def enter_control(self) -> None:
        self._controls.append(False)

    def describe_control(self, properties: Element) -> None:
        gallery = attribute(properties.find(".//{*}docPartGallery"), "val")
        if gallery == "Table of Contents" and self._controls and not self._controls[-1]:
            self._controls[-1] = True
            self._listings += 1

    def leave_control(self) -> None:
        if self._controls.pop():
            self._listings -= 1
