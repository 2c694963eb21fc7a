"""A manuscript's files, chapters and scenes."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tessera.documents.clean_ups import protected_ranges

FILE, SCENE = 0, 9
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


class Section(NamedTuple):
    """It runs to the start of the next one. An empty title is the text before the first heading."""

    title: str
    level: int
    start: int


def is_chapter_line(line: str) -> bool:
    return bool(re.fullmatch(_CHAPTER, line))


def outline(text: str, files: Sequence[tuple[str, int]] = ()) -> list[Section]:
    sections = [Section(title, FILE, start) for title, start in files] + list(_marked(text))
    sections.sort(key=lambda section: (section.start, section.level))
    if sections and sections[0].start:
        if text[: sections[0].start].strip():
            return [Section("", 6, 0), *sections]
        sections[0] = sections[0]._replace(start=0)
    return sections


def _marked(text: str) -> Iterator[Section]:
    pattern, protected = re.compile(_LINE), iter(protected_ranges(text))
    skip, previous = next(protected, None), ""
    for match in re.finditer(".+", text):
        start, above, previous = match.start(), previous, match[0]
        while skip and skip[1] <= start:
            skip = next(protected, None)
        if len(previous) > _LONGEST_LINE or (skip and skip[0] <= start):
            continue
        line = pattern.fullmatch(previous.strip())
        if line is None:
            continue
        follows_text = bool(above.strip()) and text[max(0, start - 2)] != "\n"
        if follows_text and len(above) < 80 and (line["underline"] or re.fullmatch("-{3,}", previous)):
            if not pattern.fullmatch(above.strip()):
                yield Section(above.strip(), 1 if line["underline"] else 2, start - len(above) - 1)
        elif line["hashes"]:
            yield Section(line["heading"], len(line["hashes"]), start)
        elif line["scene"]:
            yield Section(" ".join(text[match.end() : match.end() + 60].split()[:6]) + "…", SCENE, start)
        elif not line["underline"]:
            yield Section(line[0], 1 if line["part"] else 2, start)
