"""A manuscript's files, chapters and scenes."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tessera.documents.clean_ups import protected_ranges
from tessera.indexing.positions import Offset

# A section's level. A Markdown heading has its own, from 1 to 6.
FILE = 0
_PART_LEVEL = 1
_CHAPTER_LEVEL = 2
_UNTITLED_LEVEL = 6
SCENE = 9

_NUMBER = (
    r"(?:\d+|[IVXLC]+|(?i:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[- ]\w+)?))"
)
_TITLE = r"(?:[.:]?|(?:[.:]|\s*[-–—])\s.{1,100}|\s+[A-Z“\"].{0,80}[^.\n])"
_CHAPTER = (
    rf"(?:(?P<part>(?i:part|book|volume))|(?i:chapter|chapitre|kapitel|cap[ií]tulo|capitolo|глава))\s+{_NUMBER}{_TITLE}"
    rf"|(?i:prologue|epilogue|preface|foreword|afterword){_TITLE}|第[\d一二三四五六七八九十百千零]+[章回].{{0,40}}"
)
_MARKS = (
    r"(?P<hashes>#{1,6})[ \t]+(?P<heading>[^#\s].*?)[ #]*"
    r"|(?P<scene>(?:[*~•_-][ \t]*){3,}|#(?: *#){0,2}|⁂)"
    r"|(?P<underline>={3,})"
)
_LINE = f"{_MARKS}|{_CHAPTER}"
_LONGEST_LINE = 200
_LONGEST_UNDERLINED = 79
_SCENE_TITLE_CHARACTERS = 60
_SCENE_TITLE_WORDS = 6


class Section(NamedTuple):
    """A stretch that runs to the start of the next. The text before the first heading has no title."""

    title: str
    level: int
    start: Offset


def is_chapter_line(line: str) -> bool:
    return bool(re.fullmatch(_CHAPTER, line))


def outline(text: str, files: Sequence[tuple[str, Offset]] = ()) -> list[Section]:
    """The sections of a text in order, given the title and start of each file that it was joined from."""
    sections = [Section(title, FILE, start) for title, start in files] + list(_marked(text))
    sections.sort(key=lambda section: (section.start, section.level))
    if sections and sections[0].start:
        if text[: sections[0].start].strip():
            return [Section(title="", level=_UNTITLED_LEVEL, start=Offset(0)), *sections]
        sections[0] = sections[0]._replace(start=Offset(0))
    return sections


def _marked(text: str) -> Iterator[Section]:
    pattern = re.compile(_LINE)
    for match, above in _unprotected_lines(text):
        line = pattern.fullmatch(match[0].strip())
        if line is None:
            continue
        start = Offset(match.start())
        is_underline = line["underline"] or re.fullmatch("-{3,}", match[0])
        if is_underline and above.strip() and len(above) <= _LONGEST_UNDERLINED:
            if not pattern.fullmatch(above.strip()):
                level = _PART_LEVEL if line["underline"] else _CHAPTER_LEVEL
                yield Section(above.strip(), level, Offset(start - len(above) - 1))
        elif line["hashes"]:
            yield Section(line["heading"], len(line["hashes"]), start)
        elif line["scene"]:
            yield Section(_first_words(text, Offset(match.end())), SCENE, start)
        elif not line["underline"]:
            yield Section(line[0], _PART_LEVEL if line["part"] else _CHAPTER_LEVEL, start)


def _unprotected_lines(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each line that could be a heading, with the text of the line directly above it."""
    ranges = iter(protected_ranges(text))
    protected = next(ranges, None)
    previous = None
    for line in re.finditer(".+", text):
        start = line.start()
        while protected and protected.end <= start:
            protected = next(ranges, None)
        is_protected = protected and protected.start <= start
        if len(line[0]) <= _LONGEST_LINE and not is_protected:
            above = previous[0] if previous and previous.end() + 1 == start else ""
            yield line, above
        previous = line


def _first_words(text: str, start: Offset) -> str:
    words = text[start : start + _SCENE_TITLE_CHARACTERS].split()
    return " ".join(words[:_SCENE_TITLE_WORDS]) + "…"
