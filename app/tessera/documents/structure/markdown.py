"""What a Markdown text holds besides its words: front matter, code, comments and embedded pictures."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tessera.indexing.positions import Offset

Stretch = tuple[Offset, Offset]

_KEY = r"[\"']?[\w.-]++(?: [\w.()/-]++){0,5}[\"']? ?[:=]"
# Every line must look like a setting, or a scene between two rules would pass for front matter.
_FRONT_MATTER = re.compile(
    rf"""\n{{0,3}} (?:---|\+\+\+) [ \t]* \n
    (?= --- | (?:\#.*\n|\n){{0,9}} (?-x:{_KEY}) )  # it is empty, or a setting comes first
    (?> (?-x:{_KEY}).*\n | [ \t\#\[\]].*\n | -[ ].*\n | \n ){{0,500}}?
    (?:---|\+\+\+|\.\.\.) [ \t]* (?:\n+|\Z)""",
    re.VERBOSE,
)
# Markdown's other fence, ~~~, is what many writers put between scenes.
_FENCE = re.compile("(?m)^ {0,3}(?P<ticks>```++)[^`\n]*$")
# Code comes first, as a comment's marks mean nothing in it.
_COMMENT_OPENING = re.compile(r"(?P<code>`[^`\n]{1,200}`)|<!--|%%")
_COMMENT_CLOSINGS = {"<!--": "-->", "%%": "%%"}

_PICTURE_DATA = r"data:(?:image|application)/[\w.+-]{1,30}[;,]"
_PICTURE_DEFINITION = re.compile(rf"(?m)^ {{0,3}}\[([^\[\]\n]{{1,200}})\]:[ \t]*<?{_PICTURE_DATA}.*")
# Either may hold a pair of brackets of its own.
_DESCRIPTION = r"!\[(?:[^\[\]]|\[[^\[\]\n]{0,100}\]){0,500}+\]"
_DATA_LINK = rf"\(\s?<?{_PICTURE_DATA}(?:[^()]++|\([^()]{{0,200}}\))*+\)"
_PICTURE = re.compile(
    rf"{_DESCRIPTION}(?:{_DATA_LINK}|\[(?P<reference>[^\[\]\n]{{1,200}})\])"
    rf"|<(?i:img)\s[^<>]{{0,500}}?{_PICTURE_DATA}[^<>]*+>"
    r"|!\[\[[^\[\]\n|]{1,300}\.(?i:png|jpe?g|gif|webp|svg|bmp|avif)(?:\|[^\[\]\n]{0,200})?\]\]"
)


def protected_stretches(text: str, file_starts: Sequence[Offset] = ()) -> list[Stretch]:
    """Front matter and fenced code, where lines and spaces have meaning."""
    return _merged([*_front_matter(text, file_starts), *_code_blocks(text, file_starts)])


def notes_to_self(text: str, file_starts: Sequence[Offset] = ()) -> list[Stretch]:
    """What no reader sees as words: each file's front matter, comments and embedded pictures."""
    code = _code_blocks(text, file_starts)
    pictures = [picture for picture in _pictures(text) if not is_within(code, picture[0])]
    return _merged([*_front_matter(text, file_starts), *comments(text, file_starts), *pictures])


def comments(text: str, file_starts: Sequence[Offset] = ()) -> list[Stretch]:
    """<!-- These -->, and %%Obsidian's%%. One that its file never closes is left alone."""
    if not holds_any(text, "<!--", "%%"):
        return []
    protected = protected_stretches(text, file_starts)
    return [comment for file in _files(text, file_starts) for comment in _comments_in(text, file, protected)]


def holds_any(text: str, *marks: str) -> bool:
    """Most books lack some sign of each mark, and one sign is found far more quickly than several."""
    return any(all(sign in text for sign in mark) and mark in text for mark in marks)


def is_within(stretches: list[Stretch], offset: int) -> bool:
    """The stretches are in order and do not overlap."""
    started = bisect_right(stretches, offset, key=lambda stretch: stretch[0])
    return bool(started) and offset < stretches[started - 1][1]


def _files(text: str, file_starts: Sequence[Offset]) -> list[Stretch]:
    return list(pairwise(sorted({Offset(0), *file_starts, Offset(len(text))})))


def _front_matter(text: str, file_starts: Sequence[Offset]) -> Iterator[Stretch]:
    for start, end in _files(text, file_starts):
        if match := _FRONT_MATTER.match(text, start, end):
            yield start, Offset(match.end())


def _code_blocks(text: str, file_starts: Sequence[Offset]) -> list[Stretch]:
    if not holds_any(text, "```"):
        return []
    blocks: list[Stretch] = []
    for start, end in _files(text, file_starts):
        opening = None
        for fence in _FENCE.finditer(text, start, end):
            if opening is None:
                opening = fence
            elif len(fence["ticks"]) >= len(opening["ticks"]):
                blocks.append((Offset(opening.start()), Offset(fence.end())))
                opening = None
    return blocks


def _comments_in(text: str, file: Stretch, protected: list[Stretch]) -> Iterator[Stretch]:
    searched: int = file[0]
    never_closed = set()
    while opening := _COMMENT_OPENING.search(text, searched, file[1]):
        searched = opening.end()
        mark = opening[0]
        if opening["code"] or mark in never_closed or is_within(protected, opening.start()):
            continue
        closing = text.find(_COMMENT_CLOSINGS[mark], opening.end(), file[1])
        if closing < 0:
            never_closed.add(mark)
            continue
        # Of two openings before one closing, the first was never closed.
        start = text.rfind(mark, opening.start(), closing) if mark == "<!--" else opening.start()
        searched = closing + len(_COMMENT_CLOSINGS[mark])
        yield _with_own_line(text, start, searched)


def _pictures(text: str) -> Iterator[Stretch]:
    if not holds_any(text, "![[", "data:image/", "data:application/"):
        return
    embedded = set()
    for definition in _PICTURE_DEFINITION.finditer(text):
        embedded.add(definition[1].casefold())
        yield _with_own_line(text, *definition.span())
    for picture in _PICTURE.finditer(text):
        if picture["reference"] is None or picture["reference"].casefold() in embedded:
            yield _with_own_line(text, *picture.span())


def _with_own_line(text: str, start: int, end: int) -> Stretch:
    """What has a line to itself takes its line break along."""
    starts_line = start == 0 or text[start - 1] == "\n"
    if starts_line and text.startswith("\n", end):
        end += 1
    return Offset(start), Offset(end)


def _merged(stretches: list[Stretch]) -> list[Stretch]:
    merged: list[Stretch] = []
    for start, end in sorted(stretches):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
