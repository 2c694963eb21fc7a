"""Word's fields, in .docx and RTF: an instruction, and usually the result that was last shown for it."""

import re

from tessera.documents.importers.extraction import Extraction, Omission

_LONGEST_INSTRUCTION = 1000
_LISTING = re.compile(r"(?i)\s*(?:TOC|INDEX)\b")
_LINK = re.compile(r'HYPERLINK\s+"([^"]*)"')
# Ruby can be written as an equation: the reading raised, and then the word.
_RUBY = re.compile(r"(?i)\s*EQ\b[^(]*\(\\s\\up ?\d*\([^()]*\)[,;]([^()]*)\)")
_BUTTON = re.compile(r"(?i)\s*(?:MACRO|GOTO)BUTTON\s+\S+\s+(.*\S)")
_NOT_WORKED_OUT = {
    "EQ": Omission.EQUATIONS,
    "SYMBOL": Omission.SYMBOLS,
    "AUTONUM": Omission.FIELD_NUMBERS,
    "AUTONUMLGL": Omission.FIELD_NUMBERS,
    "AUTONUMOUT": Omission.FIELD_NUMBERS,
    "LISTNUM": Omission.FIELD_NUMBERS,
    "SEQ": Omission.FIELD_NUMBERS,
}


class WordField:
    def __init__(self) -> None:
        self.has_result = False
        self._instruction = ""

    def add_instruction(self, text: str) -> None:
        self._instruction = (self._instruction + text)[:_LONGEST_INSTRUCTION]

    @property
    def lists_contents(self) -> bool:
        return bool(_LISTING.match(self._instruction))

    @property
    def link(self) -> str:
        """The address that it leads to, if any."""
        link = _LINK.search(self._instruction)
        return link[1] if link else ""

    def closing_text(self, out: Extraction) -> str:
        """What a field without a stored result shows. What cannot be worked out is owned up to."""
        words = self._instruction.upper().split()
        if self.has_result or not words:
            return ""
        if ruby := _RUBY.match(self._instruction):
            out.omit(Omission.READINGS)
            return ruby[1]
        if button := _BUTTON.match(self._instruction):
            return button[1]
        is_hidden = "\\H" in words
        if words[0] in _NOT_WORKED_OUT and not is_hidden:
            out.omit(_NOT_WORKED_OUT[words[0]])
        return ""
