"""Small novels as plain text, and their outlines."""

import textwrap

from tessera.documents.manuscript import Manuscript
from tessera.documents.outline import outline

SENTENCE = "The ferry was late and she waited on the wall."
PARAGRAPH = (
    "The ferry was late, and Mara waited on the harbour wall with Captain Reed of New Bedford. Nobody in "
    "Water Street had seen such a tide since Easter, and the gulls kept low over the Old Customs House "
    "while Mrs. Hussey lit the lamps along the quay and counted the boats that had not come home."
)
# Long enough for a chapter that nothing but a bare name announces.
PROSE = [PARAGRAPH] * 6
LONG_TITLE = (
    "In Which Mrs. Hussey Explains at Some Length Why the Chowder Was Late and Who Was to Blame for It"
)
NAMES = ["The Quay", "Who Goes There?", "1851", LONG_TITLE, "La tempête", "The End of It"]


def paragraphs(titles, inside=()):
    """`inside` goes into the middle of each chapter."""
    return [each for title in titles for each in (title, *PROSE[:3], *inside, *PROSE[3:])]


def spaced(paragraphs):
    return "\n\n".join(paragraphs) + "\n"


def unspaced(paragraphs):
    return "\n".join(paragraphs) + "\n"


def wrapped(paragraphs):
    """Those that have lines of their own keep them."""
    return spaced(each if "\n" in each else textwrap.fill(each, 72) for each in paragraphs)


LAYOUTS = [spaced, unspaced, wrapped]


def titles_of(kind, manuscript):
    """Takes a text too."""
    if isinstance(manuscript, str):
        manuscript = Manuscript(manuscript)
    return [section.title for section in outline(manuscript) if section.kind == kind]


def chapters(manuscript):
    return titles_of("chapter", manuscript)
