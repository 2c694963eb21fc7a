"""Which headings are the chapters, and which are parts, scenes, or front and back matter."""

from collections import Counter
from itertools import pairwise
from statistics import median

from tessera.documents.structure.lines import has_prose, is_blank
from tessera.documents.structure.sections import Heading, SectionKind
from tessera.documents.structure.titles import TitleForm

# In characters: the most that a title page holds, and the least that a part of a book does.
_LONGEST_TITLE_PAGE = 1000
_SHORTEST_PART = 50_000
# A title page is at most this share of a usual chapter.
_TITLE_PAGE_SHARE = 0.05
_MATTER = (TitleForm.MATTER, TitleForm.CONTENTS)
_ALSO_NAMES = (
    "cover",
    "title",
    "dedication",
    "notes",
    "footnotes",
    "references",
    "index",
    "appendix",
    "imprint",
)
_LAST_WORDS = ("the end", "end", "finis", "fin", "ende", "fine", "конец")


def decide_kinds(text: str, headings: list[Heading]) -> None:
    """Give a kind to each heading that has none yet."""
    book = _Book(text, headings)
    for heading in headings:
        if heading.kind is None and heading.form is TitleForm.PART:
            heading.kind = SectionKind.PART
        elif heading.kind is None and heading.form is TitleForm.CONTENTS:
            heading.kind = SectionKind.OTHER
    for heading in book.front_matter():
        heading.kind = SectionKind.OTHER
    level = book.chapter_level()
    for heading in book.back_matter(level) + book.matter_within(level):
        heading.kind = SectionKind.OTHER
    for heading in book.undecided():
        if heading.level == level or heading.form in (TitleForm.CHAPTER, TitleForm.FRAME):
            heading.kind = SectionKind.CHAPTER
        elif heading.level > level:
            heading.kind = SectionKind.SCENE
        else:
            heading.kind = SectionKind.OTHER if heading.form in _MATTER else SectionKind.PART


class _Book:
    def __init__(self, text: str, headings: list[Heading]) -> None:
        self._text = text
        self._headings = headings
        # By each heading's start: where its text ends, with that of the deeper headings after it.
        self._ends: dict[int, int] = {}
        still_open: list[Heading] = []
        for heading in headings:
            while still_open and (still_open[-1].level >= heading.level or not still_open[-1].level):
                self._ends[still_open.pop().start] = heading.start
            still_open.append(heading)
        self._ends |= {heading.start: len(text) for heading in still_open}

    def undecided(self) -> list[Heading]:
        return [heading for heading in self._headings if heading.kind is None]

    def front_matter(self) -> list[Heading]:
        """What comes before the story: the book's title, a dedication, a preface."""
        headings = self.undecided()
        story = [each for each in headings if each.is_story]
        if not story:
            return headings
        usual_length = median(map(self._length, story))
        is_numbered = _is_numbered(story)
        has_written_chapters = any(map(self._has_prose, story))
        for number, each in enumerate(headings):
            if each.form in _MATTER:
                continue
            if each.form is not TitleForm.NAME or each is story[-1]:
                return headings[:number]
            holds_the_rest = self._ends[each.start] > story[-1].start
            is_short = self._length(each) < _LONGEST_TITLE_PAGE
            is_slight = is_short and (is_numbered or self._length(each) < usual_length * _TITLE_PAGE_SHARE)
            has_no_prose = has_written_chapters and not self._has_prose(each)
            is_introduction = is_numbered and each.title.casefold().startswith(("introduc", "einleitung"))
            holds_chapters = is_numbered and self._holds_a_number(each, headings[number + 1])
            if not holds_the_rest and (holds_chapters or not (is_slight or has_no_prose or is_introduction)):
                return headings[:number]
        return headings

    def back_matter(self, chapter_level: int) -> list[Heading]:
        """Acknowledgements and their like after the last chapter, with the headings inside them."""
        headings = self.undecided()
        first = len(headings)
        for number, each in reversed(list(enumerate(headings))):
            is_empty = is_blank(self._text, each.end, self._ends[each.start])
            if each.level > chapter_level and each.form not in _MATTER:
                continue
            if each.form in _MATTER or (is_empty and each.title.casefold().rstrip(".") in _LAST_WORDS):
                first = number
            else:
                break
        return headings[first:]

    def matter_within(self, chapter_level: int) -> list[Heading]:
        """A foreword after the prologue, or acknowledgements before a taste of the next book."""
        found = []
        is_numbered = _is_numbered([each for each in self._headings if each.is_story])
        for each in self.undecided():
            if each.form is TitleForm.MATTER and each.level <= chapter_level:
                could_name_chapter = each.title.casefold() in _ALSO_NAMES
                if is_numbered or not could_name_chapter:
                    found.append(each)
        return found

    def chapter_level(self) -> int:
        story = [each for each in self._headings if each.is_story]
        labelled = Counter(each.level for each in story if each.form is TitleForm.CHAPTER)
        if labelled:
            return min(labelled, key=lambda level: (-labelled[level], level))
        levels = sorted({each.level for each in story if each.form is not TitleForm.FRAME})
        if len(levels) > 1:
            upper = [each for each in story if each.level == levels[0] and each.form is not TitleForm.FRAME]
            lower = [each for each in story if each.level == levels[1]]
            if self._are_parts(upper, lower):
                return levels[1]
        return levels[0] if levels else 0

    def _are_parts(self, upper: list[Heading], lower: list[Heading]) -> bool:
        """Whether headings that do not say "Part" hold chapters, and not scenes."""
        if len(lower) <= len(upper) or not upper[0].level:
            return False
        numbers = [each.reading.number or 0 for each in lower if each.has_number]
        counts_through = _is_numbered(lower) and all(a < b for a, b in pairwise(numbers))
        return counts_through or median(map(self._length, upper)) >= _SHORTEST_PART

    def _holds_a_number(self, heading: Heading, following: Heading) -> bool:
        return following.has_number and following.start < self._ends[heading.start]

    def _length(self, heading: Heading) -> int:
        return self._ends[heading.start] - heading.end

    def _has_prose(self, heading: Heading) -> bool:
        return has_prose(self._text, heading.end, self._ends[heading.start])


def _is_numbered(headings: list[Heading]) -> bool:
    return 2 * sum(each.has_number for each in headings) >= len(headings)
