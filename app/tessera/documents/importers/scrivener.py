"""A Scrivener project's draft: the texts that it would compile, in the binder's order."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

from tessera.documents.importers.blocks import Block, Role
from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.scrivener_text import ScrivenerTexts
from tessera.documents.importers.xml_parts import parse
from tessera.documents.limits import STREAM_LIMIT, too_large
from tessera.documents.structure.sections import SectionKind
from tessera.documents.structure.titles import (
    TitleForm,
    plain_title,
    read_title,
    reads_as_sentence,
    same_title,
)
from tessera.errors import reading_errors
from tessera.language import tr

_SAFE_NAME = re.compile(r"[\w-]+")
# A text's own headings lie below the binder's parts and chapters.
_BINDER_LEVELS = 2
_LONGEST_LABEL = 100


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
    _free_lone_chapter(out.body.blocks)


def _free_lone_chapter(blocks: list[Block]) -> None:
    """A whole book that was imported into one text is divided by its own headings, if it has any."""
    chapters = [block for block in blocks if block.kind is SectionKind.CHAPTER]
    if len(chapters) == 1:
        chapters[0].kind = None


class _Project:
    def __init__(self, folder: Path, out: Extraction) -> None:
        self._folder = folder
        self._out = out
        self._texts = ScrivenerTexts(out)

    def add_division(self, item: Element, level: int) -> None:
        """A part or a chapter, under its title in the binder."""
        body = self._out.body
        first = len(body.blocks)
        is_part = _is_part(item)
        self.add_text(item)
        has_own_text = len(body.blocks) > first
        for child in _children(item):
            if is_part:
                self.add_division(child, level + 1)
            else:
                self._add_scene(child, first)
        is_empty = len(body.blocks) == first
        if is_empty and not _is_compiled(item):
            return
        # A part without a text of its own starts with its first chapter's title.
        may_have_title = has_own_text or not (is_part or is_empty)
        title = _title(item) or tr("Untitled")
        if may_have_title and _is_own_title(body.blocks[first], title):
            heading = body.blocks[first]
            heading.text = plain_title(heading.text)
        elif may_have_title and not is_part and _is_chapter_label(body.blocks[first]):
            heading = body.blocks[first]
            heading.text = self._one_title(plain_title(heading.text), title)
        else:
            heading = Block(title)
            body.blocks.insert(first, heading)
        heading.role = Role.HEADING
        heading.level = level
        if is_part:
            heading.kind = SectionKind.PART
        elif read_title(heading.text).form not in (TitleForm.MATTER, TitleForm.CONTENTS):
            heading.kind = SectionKind.CHAPTER

    def _one_title(self, in_text: str, in_binder: str) -> str:
        """For a chapter that has two, such as "Chapter One" and "The Quay"."""
        if not read_title(in_text).name and read_title(in_binder).form is TitleForm.NAME:
            return f"{in_text.rstrip('.:')}: {in_binder}"
        self._out.remarks.leave_out(tr("the binder's titles for chapters that have their own"))
        return in_text

    def add_text(self, item: Element) -> None:
        self._out.body.blocks += self._text_of(item)

    def _add_scene(self, item: Element, start_of_chapter: int) -> None:
        body = self._out.body
        blocks = self._text_of(item)
        if blocks:
            self._out.remarks.leave_out(tr("the titles that scenes have in the binder"))
            if len(body.blocks) > start_of_chapter:
                body.break_scene()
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
        comments_file = path.with_suffix(".comments")
        comments = parse(_read(comments_file)) if comments_file.is_file() else Element("")
        blocks = self._texts.read(_read(path), comments)
        for block in blocks:
            if block.role is Role.HEADING:
                block.level += _BINDER_LEVELS
        return blocks

    def _text_file(self, item: Element) -> Path | None:
        """Scrivener 3 and Scrivener 2 each have their place for it. An item with no text has no file."""
        name = item.get("UUID") or item.get("ID") or ""
        if not _SAFE_NAME.fullmatch(name):
            return None
        files = self._folder / "Files"
        for path in (files / "Data" / name / "content.rtf", files / "Docs" / f"{name}.rtf"):
            if path.is_file():
                return path
        return None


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
    return 2 * sum(map(_looks_like_chapter, inside)) > len(inside)


def _looks_like_chapter(item: Element) -> bool:
    return bool(_children(item)) or read_title(_title(item)).form is TitleForm.CHAPTER


def _is_chapter_label(block: Block) -> bool:
    if len(block.text) > _LONGEST_LABEL:
        return False
    reading = read_title(plain_title(block.text))
    return reading.form is TitleForm.CHAPTER and not reads_as_sentence(reading.name)


def _is_own_title(block: Block, title: str) -> bool:
    """Whether a text starts with its title, which then need not be added."""
    return len(block.text) < 2 * len(title) + 40 and same_title(title, plain_title(block.text))
