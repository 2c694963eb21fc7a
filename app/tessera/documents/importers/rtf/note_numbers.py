"""The numbers of footnotes and endnotes, which RTF leaves to its reader."""

from dataclasses import dataclass

from tessera.documents.importers.list_numbers import NumberStyle, spell

_STYLES = {
    "nar": NumberStyle.DIGITS,
    "nalc": NumberStyle.LOWER_LETTER,
    "nauc": NumberStyle.UPPER_LETTER,
    "nrlc": NumberStyle.LOWER_ROMAN,
    "nruc": NumberStyle.UPPER_ROMAN,
    "nchi": NumberStyle.NOTE_SIGNS,
}
# A word is a kind of note and a setting. With "a" it is for endnotes, and with "s" for one section.
NOTE_WORDS = frozenset(
    kind + setting
    for kind in ("ftn", "aftn", "sftn", "saftn")
    for setting in ("start", "restart", "rstcont", *_STYLES)
)


@dataclass
class _NoteCount:
    style: NumberStyle
    start: int = 1
    taken: int = 0
    restarts_in_each_section: bool = False


class RtfNoteNumbers:
    def __init__(self) -> None:
        self._footnotes = _NoteCount(NumberStyle.DIGITS)
        self._endnotes = _NoteCount(NumberStyle.LOWER_ROMAN)

    def set(self, word: str, value: int | None) -> None:
        """For one of `NOTE_WORDS`."""
        kind, _, setting = word.partition("ftn")
        count = self._endnotes if kind.endswith("a") else self._footnotes
        if setting == "start":
            count.start = value or 1
        elif setting in _STYLES:
            count.style = _STYLES[setting]
        else:
            count.restarts_in_each_section = setting == "restart"

    def end_section(self) -> None:
        for count in (self._footnotes, self._endnotes):
            if count.restarts_in_each_section:
                count.taken = 0

    def take(self, *, is_endnote: bool) -> str:
        count = self._endnotes if is_endnote else self._footnotes
        number = count.start + count.taken
        count.taken += 1
        return spell(number, count.style)
