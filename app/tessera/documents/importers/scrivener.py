"""A Scrivener project's draft: the texts that it would compile, in the binder's order."""

import re
from functools import partial
from itertools import count
from pathlib import Path
from xml.etree.ElementTree import Element

from tessera.documents.importers.blocks import Block, Role, as_note, note_mark, scene_break
from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.rtf.reader import read_rtf
from tessera.documents.importers.xml_parts import parse
from tessera.documents.limits import STREAM_LIMIT, too_large
from tessera.documents.structure.sections import SectionKind
from tessera.documents.structure.titles import TitleForm, plain_title, read_title, same_title
from tessera.errors import reading_errors
from tessera.language import tr

_STYLE_MARK = re.compile(r"<!?\$Scr(?:_\w+::\d+|KeepWithNext)>")
_PICTURE_LINK = re.compile(r"\{\$SCRImageLink[^{}]*\}")
# These can reach over several paragraphs, which are joined with NULs while they are looked for.
_ANNOTATION = re.compile(r"\{\\Scrv_annot(?:(?!\\Scrv_annot).)*?\\end_Scrv_annot\}", re.DOTALL)
_INLINE_NOTE = re.compile(r"\{\\Scrv_fn=((?:(?!\\Scrv_fn).)*?)\\end_Scrv_fn\}", re.DOTALL)
_COMMENT_LINK = "scrivcmt://"
_SAFE_NAME = re.compile(r"[\w-]+")


def read_project(binder_file: Path, out: Extraction) -> None:
    binder = parse(_read(binder_file))
    draft = binder.find("Binder//BinderItem[@Type='DraftFolder']")
    if draft is None:
        raise out.refusal(tr("{file} is a Scrivener project without a draft folder."))
    out.remarks.leave_out(tr("research, notes and trash"))
    project = _Project(binder_file.parent, out)
    project.add_text(draft)
    items = _children(draft)
    # One folder round the whole book is not its only chapter.
    if len(items) == 1 and _children(items[0]) and read_title(_title(items[0])).form is TitleForm.NAME:
        project.add_text(items[0])
        items = _children(items[0])
    for number, item in enumerate(items):
        out.progress(number / len(items))
        project.add_division(item, level=1)


class _Project:
    def __init__(self, folder: Path, out: Extraction) -> None:
        self._folder = folder
        self._out = out
        self._note_numbers = count(1)

    def add_division(self, item: Element, level: int) -> None:
        """A part or a chapter, under its title in the binder."""
        body = self._out.body
        first = len(body.blocks)
        is_part = _is_part(item)
        self.add_text(item)
        opening = body.blocks[first : first + 1]
        for child in _children(item):
            if is_part:
                self.add_division(child, level + 1)
            else:
                self._add_scene(child, first)
        if len(body.blocks) == first and not _is_compiled(item):
            return
        opening = opening or ([] if is_part else body.blocks[first : first + 1])
        heading = Block(_title(item) or tr("Untitled"))
        if opening and _is_own_title(opening[0], heading.text):
            heading = opening[0]
            heading.text = plain_title(heading.text)
        else:
            body.blocks.insert(first, heading)
        heading.role = Role.HEADING
        heading.level = level
        if is_part:
            heading.kind = SectionKind.PART
        elif read_title(heading.text).form not in (TitleForm.MATTER, TitleForm.CONTENTS):
            heading.kind = SectionKind.CHAPTER

    def add_text(self, item: Element) -> None:
        self._out.body.blocks += self._text_of(item)

    def _add_scene(self, item: Element, start_of_chapter: int) -> None:
        body = self._out.body
        blocks = self._text_of(item)
        if blocks and len(body.blocks) > start_of_chapter:
            body.add(scene_break())
        if blocks:
            self._out.remarks.leave_out(tr("the titles that scenes have in the binder"))
        body.blocks += blocks
        for child in _children(item):
            self._add_scene(child, start_of_chapter)

    def _text_of(self, item: Element) -> list[Block]:
        path = self._text_file(item)
        if path is None:
            if item.get("Type") not in ("Text", "Folder", "DraftFolder"):
                self._out.omit(Omission.PICTURES)
            return []
        if not _is_compiled(item):
            self._out.remarks.leave_out(tr("texts that are not included in Compile"))
            return []
        comments = path.with_suffix(".comments")
        by_id = {each.get("ID"): each for each in parse(_read(comments))} if comments.is_file() else {}
        return self._without_marks(self._blocks_of(_read(path), by_id))

    def _text_file(self, item: Element) -> Path | None:
        """Scrivener 3 and Scrivener 2 each have their place for it. An item with no text has no file."""
        name = item.get("UUID") or item.get("ID") or ""
        files = self._folder / "Files"
        places = (files / "Data" / name / "content.rtf", files / "Docs" / f"{name}.rtf")
        return next((path for path in places if _SAFE_NAME.fullmatch(name) and path.is_file()), None)

    def _blocks_of(self, rtf: bytes, comments: dict[str | None, Element]) -> list[Block]:
        flow = self._out.new_flow()
        if rtf.strip():
            read_rtf(rtf, self._out, flow, partial(self._linked_note, comments))
        for block in flow.blocks:
            if block.role is Role.HEADING:  # the binder gives the chapters
                block.level += 2
        return flow.blocks

    def _linked_note(self, comments: dict[str | None, Element], link: str) -> tuple[str, list[Block]] | None:
        comment = comments.pop(link.removeprefix(_COMMENT_LINK), None)
        if comment is None:
            return None
        if comment.get("Footnote") != "Yes":
            self._out.omit(Omission.COMMENTS)
            return None
        blocks = self._without_marks(self._blocks_of((comment.text or "").encode(), {}))
        return str(next(self._note_numbers)), blocks

    def _without_marks(self, blocks: list[Block]) -> list[Block]:
        """Scrivener writes its styles, annotations and inline notes into the text."""
        text = _STYLE_MARK.sub("", "\0".join(block.text for block in blocks))
        for pattern, what in ((_PICTURE_LINK, Omission.PICTURES), (_ANNOTATION, Omission.COMMENTS)):
            text, found = pattern.subn(lambda mark: "\0" * mark[0].count("\0"), text)
            if found:
                self._out.omit(what)
        text = _INLINE_NOTE.sub(lambda note: note[0].replace("\0", " ") + "\0" * note[0].count("\0"), text)
        for block, own_text in zip(blocks, text.split("\0"), strict=False):
            block.text = _INLINE_NOTE.sub(partial(self._move_inline_note, block), own_text)
        return [block for block in blocks if block.text.strip()]

    def _move_inline_note(self, block: Block, note: re.Match[str]) -> str:
        number = str(next(self._note_numbers))
        block.asides += (as_note(number, [Block(note[1])]),)
        return note_mark(number)


def _read(path: Path) -> bytes:
    with reading_errors(path):
        if path.stat().st_size > STREAM_LIMIT:
            raise too_large(path, STREAM_LIMIT)
        return path.read_bytes()


def _children(item: Element) -> list[Element]:
    return item.findall("Children/BinderItem")


def _title(item: Element) -> str:
    return item.findtext("Title", "").strip()


def _is_compiled(item: Element) -> bool:
    return item.findtext("MetaData/IncludeInCompile") == "Yes"


def _is_part(item: Element) -> bool:
    """It says so, or what it holds are chapters: folders of scenes, or texts that say so."""
    form = read_title(_title(item)).form
    if form in (TitleForm.PART, TitleForm.CHAPTER):
        return form is TitleForm.PART
    inside = _children(item)
    chapters = [
        each for each in inside if _children(each) or read_title(_title(each)).form is TitleForm.CHAPTER
    ]
    return 2 * len(chapters) > len(inside)


def _is_own_title(block: Block, title: str) -> bool:
    """Whether a text starts with its title, which then need not be added."""
    return len(block.text) < 2 * len(title) + 40 and same_title(title, plain_title(block.text))
