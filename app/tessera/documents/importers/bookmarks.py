"""The titles in an e-book's contents or a PDF's bookmarks, and their labels on the page."""

import re

from tessera.documents.structure.titles import TitleForm, read_title

# What a program calls a stretch that has no title.
_MADE_UP = re.compile(r"(?i)(?:section|page|slide|sheet|untitled|unknown|start|bookmark|text)[\s_-]*\d*")


def is_made_up(title: str) -> bool:
    return not title.strip() or bool(_MADE_UP.fullmatch(title.strip()))


def is_bare_label(words: str) -> bool:
    """Such as "Chapter 1" or "7", over a name on the next line."""
    reading = read_title(words)
    return reading.form in (TitleForm.CHAPTER, TitleForm.NUMBER) and not reading.name
