"""A text's headings: those that it marks, and guesses where it marks none."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tessera.documents.structure.guessing import guess_headings
from tessera.documents.structure.lines import (
    SHORTEST_WRAPPED,
    TextLine,
    is_blank,
    is_scene_break,
    line_above,
    line_below,
)
from tessera.documents.structure.sections import Heading
from tessera.documents.structure.titles import (
    TitleForm,
    looks_like_title,
    plain_title,
    read_title,
    reads_as_sentence,
)
from tessera.documents.structure.wrapping import unwrapped
from tessera.indexing.positions import Offset

_HASHES = re.compile(r"(#{1,6})[ \t\xa0\u3000]+([^#\s].*)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_LONGEST_UNDERLINED = 79


def marked_headings(text: str, lines: list[TextLine]) -> list[Heading]:
    """Markdown's two kinds, in order. An importer writes the first."""
    return sorted([*_with_hashes(lines), *_underlined(text, lines)], key=lambda heading: heading.start)


def has_hashes(line: str) -> bool:
    return bool(_HASHES.match(line))


def heading_at(line: TextLine) -> Heading:
    """Any line as a heading."""
    hashes = _HASHES.match(line.text)
    words = hashes[2].rstrip(" #") if hashes else line.text
    level = len(hashes[1]) if hashes else 0
    return Heading(plain_title(words) or words, read_title(words), line.start, line.end, level)


def with_guesses(
    text: str, marked: list[Heading], other_lines: list[TextLine], file_starts: Sequence[Offset]
) -> list[Heading]:
    lines = unwrapped(other_lines)
    guessed = guess_headings(text, lines)
    story = [each for each in marked if each.is_story]
    has_only_a_title = len(story) <= 1 and not any(each.has_number for each in story)
    if not has_only_a_title and not _are_the_real_chapters(guessed, story):
        guessed = _forgotten_marks(guessed, story, file_starts)
    headings = sorted(marked + guessed, key=lambda heading: heading.start)
    return _with_subtitles(text, headings, lines)


def _with_hashes(lines: list[TextLine]) -> Iterator[Heading]:
    return (heading_at(line) for line in lines if line.text[0] == "#" and has_hashes(line.text))


def _underlined(text: str, lines: list[TextLine]) -> Iterator[Heading]:
    for above, line in pairwise(lines):
        if above.end + 1 != line.start or not _UNDERLINE.fullmatch(line.text):
            continue
        if _can_be_underlined(text, above):
            heading = heading_at(above)
            heading.end = line.end
            heading.level = 1 if line.text[0] == "=" else 2
            yield heading


def _can_be_underlined(text: str, line: TextLine) -> bool:
    """Dashes under a paragraph's last line are meant as a scene break, whatever Markdown makes of them."""
    if len(line.text) > _LONGEST_UNDERLINED or is_scene_break(line.text) or line.text[0] == "#":
        return False
    if read_title(line.text).form is TitleForm.CHAPTER:
        return True
    ends_paragraph = line.text[0].islower() and len(line_above(text, line.start)) >= SHORTEST_WRAPPED
    return not ends_paragraph and not reads_as_sentence(line.text)


def _are_the_real_chapters(guessed: list[Heading], story: list[Heading]) -> bool:
    """Whether lines like "Chapter 1" divide the text, and what is marked are only headings within them."""
    labelled = [each for each in guessed if each.form is TitleForm.CHAPTER]
    if len(labelled) < 2 or any(each.has_number for each in story):
        return False
    return labelled[0].start < story[1].start


def _forgotten_marks(
    guessed: list[Heading], story: list[Heading], file_starts: Sequence[Offset]
) -> list[Heading]:
    """The guesses that fill a gap: a "Chapter 5" between a marked 4 and 6, or in a file that marks none."""
    labelled = [each for each in story if each.form is TitleForm.CHAPTER]
    numbers = {each.reading.number for each in labelled}
    marked_files = {bisect_right(file_starts, each.start) for each in story}
    level = (labelled or story)[-1].level
    kept = []
    for each in guessed:
        is_missing = bool(labelled) and each.form is TitleForm.CHAPTER and each.reading.number not in numbers
        is_in_unmarked_file = bool(file_starts) and bisect_right(file_starts, each.start) not in marked_files
        if is_missing or is_in_unmarked_file or each.form is TitleForm.PART:
            each.level = level
            kept.append(each)
    return kept


def _with_subtitles(text: str, headings: list[Heading], lines: list[TextLine]) -> list[Heading]:
    """A title on two lines, "Chapter 1" and "The Quay", starts one chapter."""
    joined: list[Heading] = []
    for number, each in enumerate(headings):
        if joined and each.start < joined[-1].end:
            continue
        joined.append(each)
        if each.has_number and not each.reading.name:
            subtitle = _subtitle(text, each, headings[number + 1 : number + 3], lines)
            if subtitle:
                each.title = f"{each.title.rstrip('.:')}: {subtitle.title}"
                each.reading = each.reading._replace(name=subtitle.title)
                each.end = subtitle.end
    return joined


def _subtitle(text: str, heading: Heading, later: list[Heading], lines: list[TextLine]) -> Heading | None:
    if later and is_blank(text, heading.end, later[0].start):
        below = later[0]
        is_one_of_several = len(later) > 1 and heading.level < below.level == later[1].level
        return below if below.form is TitleForm.NAME and not is_one_of_several else None
    place = bisect_right(lines, heading.start, key=lambda line: line.start)
    if heading.level or place == len(lines):
        return None
    line = lines[place]
    if not is_blank(text, heading.end, line.start) or not looks_like_title(plain_title(line.text)):
        return None
    directly_below = line_below(text, line.end)
    is_verse = looks_like_title(directly_below) and len(directly_below) < SHORTEST_WRAPPED
    has_text_below = not is_blank(text, line.end, later[0].start if later else len(text))
    return heading_at(line) if has_text_below and not is_verse else None
