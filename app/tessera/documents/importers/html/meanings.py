"""What an element's tag, class and role say of the text inside it."""

import re
from typing import NamedTuple

from tessera.documents.importers.blocks import Role
from tessera.documents.importers.paragraph_styles import role_of_style

_HEADING = re.compile("h[1-6]")
_CONTENTS = frozenset(("toc", "table of contents1", "landmarks", "page-list"))
_NOTES = frozenset(("footnote", "footnotes", "endnote", "endnotes", "rearnote", "rearnotes"))
# From EPUB's vocabulary.
_MATTER = frozenset(
    """frontmatter backmatter cover titlepage halftitlepage copyright-page imprint dedication foreword preface
    afterword acknowledgments colophon appendix glossary bibliography index endnotes footnotes
    toc""".split()  # noqa: SIM905
)
_STORY = frozenset(("bodymatter", "chapter", "part", "prologue", "epilogue"))
_ASIDES = frozenset(("pre", "caption", "figcaption"))


class Meaning(NamedTuple):
    role: Role = Role.BODY
    level: int = 0
    # Front or back matter, whose headings are no chapters.
    is_matter: bool = False
    is_note: bool = False
    # A printed page's head or number.
    is_page_head: bool = False


def meaning_of(tag: str, attributes: dict[str, str], outside: Meaning) -> Meaning:
    meaning = _with_attributes(outside, tag, attributes) if attributes else outside
    if _HEADING.fullmatch(tag) and meaning.role is Role.CONTENTS:
        return meaning._replace(role=Role.HEADING, level=int(tag[1]), is_matter=True)
    if _HEADING.fullmatch(tag):
        return meaning._replace(role=Role.HEADING, level=int(tag[1]))
    if tag == "nav":
        return meaning._replace(role=Role.CONTENTS)
    if tag in _ASIDES:
        return meaning._replace(role=Role.ASIDE)
    return meaning


def _with_attributes(meaning: Meaning, tag: str, attributes: dict[str, str]) -> Meaning:
    stated = f"{attributes.get('epub:type', '')} {attributes.get('role', '')}".replace("doc-", "").split()
    classes = attributes.get("class", "").lower().split()
    identifier = attributes.get("id", "").lower()
    named = {*stated, *classes, identifier}
    if tag in ("p", "div") and classes and meaning.role is Role.BODY:
        meaning = _with_style_name(meaning, tag, classes[0])
    if not _CONTENTS.isdisjoint(named) and tag != "body":
        meaning = meaning._replace(role=Role.CONTENTS)
    if not _NOTES.isdisjoint(named):
        meaning = meaning._replace(is_note=True)
    if not _STORY.isdisjoint(stated):
        meaning = meaning._replace(is_matter=False)
    elif not _MATTER.isdisjoint(stated) or identifier == "title-block-header":
        meaning = meaning._replace(is_matter=True)
    is_page_number = tag == "span" and ("pagebreak" in stated or "pagenum" in classes)
    is_libreoffices_head = tag == "div" and attributes.get("title") in ("header", "footer")
    return meaning._replace(is_page_head=is_page_number or is_libreoffices_head)


def _with_style_name(meaning: Meaning, tag: str, name: str) -> Meaning:
    """A word processor exports its style's name as a class."""
    named = role_of_style(re.sub("^(?:mso|paragraph-)", "", name))
    if named is None or (named.role is Role.TITLE and tag == "div"):
        return meaning
    return meaning._replace(role=named.role, level=named.level)
