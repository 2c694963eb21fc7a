"""The labels of Word's lists and numbered headings."""

from collections import defaultdict
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from tessera.documents.importers.docx.styles import WordFormat, WordStyles, is_on
from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.list_numbers import (
    BULLET,
    ListCount,
    ListLevel,
    NumberStyle,
    is_unfamiliar,
    style_in_language,
)
from tessera.documents.importers.xml_parts import attribute, children, whole_number

NUMBER_STYLES = {
    "none": NumberStyle.NONE,
    "bullet": NumberStyle.NONE,
    "decimal": NumberStyle.DIGITS,
    "decimalFullWidth": NumberStyle.DIGITS,
    "decimalHalfWidth": NumberStyle.DIGITS,
    "decimalZero": NumberStyle.TWO_DIGITS,
    "ordinal": NumberStyle.ORDINAL_DIGITS,
    "upperRoman": NumberStyle.UPPER_ROMAN,
    "lowerRoman": NumberStyle.LOWER_ROMAN,
    "upperLetter": NumberStyle.UPPER_LETTER,
    "lowerLetter": NumberStyle.LOWER_LETTER,
    "cardinalText": NumberStyle.WORDS,
    "ordinalText": NumberStyle.ORDINAL_WORDS,
    "chineseCounting": NumberStyle.HAN,
    "chineseCountingThousand": NumberStyle.HAN,
    "taiwaneseCountingThousand": NumberStyle.HAN,
    "taiwaneseCounting": NumberStyle.HAN,
    "japaneseCounting": NumberStyle.HAN,
    "chicago": NumberStyle.NOTE_SIGNS,
}
_DEEPEST_LEVEL = 8


@dataclass
class _WordList:
    """Lists with one definition share its count, until one of them starts it again."""

    count: ListCount
    levels: dict[int, ListLevel] = field(default_factory=dict)
    depth_of_style: dict[str, int] = field(default_factory=dict)
    restarts: dict[int, int] = field(default_factory=dict)


class WordNumbering:
    def __init__(self, part: Element, styles: WordStyles, out: Extraction) -> None:
        self._definitions = {
            attribute(each, "abstractNumId"): each for each in part.iterfind("{*}abstractNum")
        }
        self._instances = {attribute(each, "numId"): each for each in part.iterfind("{*}num")}
        self._styles = styles
        self._out = out
        self._counts: defaultdict[str, ListCount] = defaultdict(ListCount)
        self._lists: dict[str, _WordList] = {}

    def next_label(self, paragraph: WordFormat) -> str:
        if paragraph.list_id not in self._instances:
            return ""
        if paragraph.list_id not in self._lists:
            self._lists[paragraph.list_id] = self._read_list(paragraph.list_id)
        word_list = self._lists[paragraph.list_id]
        depth = paragraph.list_depth
        if depth is None:
            depth = word_list.depth_of_style.get(paragraph.style_id, 0)
        if depth in word_list.restarts:
            word_list.count.restart(depth, word_list.restarts.pop(depth))
        if is_unfamiliar(word_list.levels, depth):
            self._out.omit(Omission.NUMBER_STYLES)
        return word_list.count.next_label(word_list.levels, depth)

    def _read_list(self, list_id: str) -> _WordList:
        definition_id = self._definition_of(list_id)
        word_list = _WordList(self._counts[definition_id])
        instance = self._instances[list_id]
        levels = self._definitions.get(definition_id, Element("")).findall("{*}lvl")
        for level in levels + instance.findall("{*}lvlOverride/{*}lvl"):
            depth = min(max(whole_number(attribute(level, "ilvl"), 0), 0), _DEEPEST_LEVEL)
            word_list.levels[depth] = self._read_level(level)
            if style_id := attribute(level.find("{*}pStyle"), "val"):
                word_list.depth_of_style[style_id] = depth
        for override in instance.iterfind("{*}lvlOverride"):
            if start := attribute(override.find("{*}startOverride"), "val"):
                word_list.restarts[whole_number(attribute(override, "ilvl"), 0)] = whole_number(start, 1)
        return word_list

    def _definition_of(self, list_id: str) -> str:
        """A definition can stand for a style, which has a list with the real one."""
        definition_id = attribute(self._instances[list_id].find("{*}abstractNumId"), "val")
        link = self._definitions.get(definition_id, Element("")).find("{*}numStyleLink")
        if link is None:
            return definition_id
        linked = self._instances.get(self._styles.list_of(attribute(link, "val")), Element(""))
        return attribute(linked.find("{*}abstractNumId"), "val", definition_id)

    def _read_level(self, level: Element) -> ListLevel:
        parts = children(level)
        name = attribute(level.find(".//{*}numFmt"), "val", "decimal")
        pattern = attribute(parts.get("lvlText"), "val")
        style = NUMBER_STYLES.get(name, NumberStyle.UNFAMILIAR)
        return ListLevel(
            pattern=BULLET if name == "bullet" and pattern.strip() else pattern,
            style=style_in_language(style, self._styles.language),
            start=whole_number(attribute(parts.get("start"), "val"), 1),
            restarting_levels=whole_number(attribute(parts.get("lvlRestart"), "val"), _DEEPEST_LEVEL),
            all_in_digits="isLgl" in parts and is_on(parts["isLgl"]),
        )
