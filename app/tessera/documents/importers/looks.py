"""Titles in a file that marks none, known by a look that repeats: large, bold, centred, on a new page."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from tessera.documents.importers.blocks import Block, Look, Role
from tessera.documents.importers.bookmarks import is_bare_label
from tessera.documents.structure.guessing import guess_headings
from tessera.documents.structure.lines import is_scene_break, short_lines
from tessera.documents.structure.listings import ends_in_page_number
from tessera.documents.structure.spread import LEAST_SPREAD
from tessera.documents.structure.titles import TitleForm, plain_title, read_title, reads_as_sentence

_LONGEST_TITLE = 160
_LARGE = 1.12
# Unnumbered titles with only one sign of being so need chapters of this many characters.
_SHORTEST_DOUBTFUL_CHAPTER = 1000
_NUMBERED = (TitleForm.CHAPTER, TitleForm.NUMBER, TitleForm.NUMBERED)
_NOT_STORY = (TitleForm.PART, TitleForm.MATTER, TitleForm.CONTENTS)
_NAMED = (TitleForm.FRAME, *_NOT_STORY)


class _PossibleTitle(NamedTuple):
    block: Block
    form: TitleForm
    # How many characters of ordinary text come before it.
    after: int


def find_headings_by_look(blocks: list[Block]) -> None:
    """Turn them into headings, unless the file's own already divide the story."""
    marked = [block for block in blocks if block.role is Role.HEADING and block.kind is None]
    story = [block for block in marked if read_title(block.text).form not in _NOT_STORY]
    if len(story) > 1:
        _promote_forgotten(blocks, story[-1])
        return
    usual = _usual_look(blocks)
    groups, length = _candidates_by_look(blocks, usual)
    believable = [group for group in groups.values() if _is_believable(group, usual, length)]
    if not believable:
        return
    best = max(believable, key=_merit)
    labelled_in_best = sum(each.form is TitleForm.CHAPTER for each in best)
    if not labelled_in_best and _has_labelled_lines(blocks):
        return
    if _is_doubtful(best, usual) and _count_numbered_lines(blocks) > len(best):
        return
    level = 1 + max((block.level for block in marked), default=0)
    for group in groups.values():
        for each in group:
            if group is best or _belongs_with(each, best[0].block.look):
                _promote(each.block, level)
    _promote_second_lines(blocks, best, usual)


def _promote_forgotten(blocks: list[Block], chapter: Block) -> None:
    """An epilogue or the acknowledgements may look like the chapters, and yet lack their mark."""
    usual = _usual_look(blocks)
    if not _signs(chapter.look, usual):
        return
    chapter_look = _telling_look(chapter.look, usual)
    for block in blocks:
        is_alike = _could_be_title(block, usual) and _telling_look(block.look, usual) == chapter_look
        if is_alike and read_title(block.text).form in _NAMED:
            _promote(block, chapter.level)


def _promote_second_lines(blocks: list[Block], titles: list[_PossibleTitle], usual: Look) -> None:
    """The name under "Chapter 1" is part of the title, if most chapters have one."""
    labels = {id(each.block) for each in titles if is_bare_label(each.block.text)}
    pairs = [
        (label, name)
        for label, name in pairwise(blocks)
        if id(label) in labels and _could_be_title(name, usual)
    ]
    if 2 * len(pairs) > len(titles):
        for label, name in pairs:
            _promote(name, label.level + 1)


def _usual_look(blocks: list[Block]) -> Look:
    characters: Counter[Look] = Counter()
    for block in blocks:
        if block.role is Role.BODY:
            characters[block.look] += len(block.text)
    return max(characters, key=characters.__getitem__, default=Look())


def _candidates_by_look(blocks: list[Block], usual: Look) -> tuple[dict[Look, list[_PossibleTitle]], int]:
    """Also gives the length of all the other text."""
    groups = defaultdict(list)
    length = 0
    for block in blocks:
        if _could_be_title(block, usual):
            candidate = _PossibleTitle(block, read_title(" ".join(block.text.split())).form, length)
            groups[_telling_look(block.look, usual)].append(candidate)
        elif block.role is not Role.CONTENTS:
            length += len(block.text)
    return groups, length


def _telling_look(look: Look, usual: Look) -> Look:
    """What titles of one kind share. Not each opens a page, and a long one may fill its line."""
    only_opens_page = _signs(look, usual) == 1 and look.new_page
    return look._replace(new_page=only_opens_page, centred=look.centred and not _is_large(look, usual))


def _could_be_title(block: Block, usual: Look) -> bool:
    if len(block.text) > _LONGEST_TITLE or block.role not in (Role.BODY, Role.LIST_ITEM):
        return False
    signs = _signs(block.look, usual)
    if not signs or (block.role is Role.LIST_ITEM and signs == 1 and not _is_large(block.look, usual)):
        return False
    title = plain_title(block.text)
    if not any(map(str.isalnum, title)) or is_scene_break(block.text.strip()):
        return False
    reading = read_title(title)
    if reading.name and ends_in_page_number(title):
        return False
    return _is_large(block.look, usual) or reading.form is TitleForm.CHAPTER or not reads_as_sentence(title)


def _is_large(look: Look, usual: Look) -> bool:
    return look.size > usual.size * _LARGE


def _signs(look: Look, usual: Look) -> int:
    """In how many ways a paragraph stands out."""
    return sum((_is_large(look, usual), look.bold > usual.bold, look.centred > usual.centred, look.new_page))


def _is_believable(group: list[_PossibleTitle], usual: Look, length: int) -> bool:
    places = [each.after for each in group] + [length]
    chapters = [end - start for start, end in pairwise(places) if end > start]
    if len(chapters) < 2 or group[-1].after - group[0].after < length * LEAST_SPREAD:
        return False
    if all(each.form in _NOT_STORY for each in group):
        return False
    return not _is_doubtful(group, usual) or median(chapters) >= _SHORTEST_DOUBTFUL_CHAPTER


def _is_doubtful(group: list[_PossibleTitle], usual: Look) -> bool:
    """A signboard or a letter's heading in the story may be just as bold, or as centred."""
    is_plain_to_see = median(_signs(each.block.look, usual) for each in group) > 1
    chapters = len({each.after for each in group})
    is_numbered = 2 * sum(each.form in _NUMBERED for each in group) >= chapters
    return not (is_plain_to_see or is_numbered or _is_large(group[0].block.look, usual))


def _merit(group: list[_PossibleTitle]) -> tuple[int, bool, bool, float, int]:
    """Saying "Chapter" counts most, then having numbers, opening pages, size, and how often it comes."""
    labelled = sum(each.form is TitleForm.CHAPTER for each in group)
    is_numbered = 2 * sum(each.form in _NUMBERED for each in group) >= len(group)
    opens_pages = 2 * sum(each.block.look.new_page for each in group) > len(group)
    return labelled, is_numbered, opens_pages, group[0].block.look.size, len(group)


def _has_labelled_lines(blocks: list[Block]) -> bool:
    """Lines that say "Chapter 1" are better evidence than a look, and the outline finds them by itself."""
    short = (block for block in blocks if block.role is Role.BODY and len(block.text) <= _LONGEST_TITLE)
    titles = (block.text for block in short if not ends_in_page_number(block.text))
    labelled = [title for title in titles if read_title(title).form is TitleForm.CHAPTER]
    return sum(not reads_as_sentence(read_title(title).name) for title in labelled) > 1


def _count_numbered_lines(blocks: list[Block]) -> int:
    """How many titles like "III. The Letter" the outline would find by itself."""
    text = "\n\n".join(block.text for block in blocks if block.role is Role.BODY)
    guessed = guess_headings(text, list(short_lines(text, passed_over=())))
    return sum(each.form in _NUMBERED for each in guessed)


def _belongs_with(candidate: _PossibleTitle, chapter_look: Look) -> bool:
    """A prologue or the acknowledgements may be set a little differently from the chapters."""
    is_named = candidate.form in _NAMED
    return is_named and (candidate.block.look.new_page or candidate.block.look.size >= chapter_look.size)


def _promote(block: Block, level: int) -> None:
    block.text = plain_title(block.text)
    block.role = Role.HEADING
    block.level = level
