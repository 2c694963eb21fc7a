"""The control words that stand for a character, or that open a group which is no part of the text."""

from tessera.documents.importers.extraction import Omission

CHARACTERS = {
    "line": "\n",
    "column": "\n",
    "tab": "\t",
    "nestcell": "\t",
    "emdash": "—",
    "endash": "–",
    "bullet": "•",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "emspace": "\u2003",
    "enspace": "\u2002",
    "qmspace": "\u2005",
    "zwj": "\u200d",
    "zwnj": "\u200c",
    "~": "\xa0",
    "_": "\u2011",
}
PARAGRAPH_ENDS = frozenset(("par", "\n", "\r"))

_PAGE_HEADS = [f"{edge}{pages}" for edge in ("header", "footer") for pages in ("", "l", "r", "f")]
OMITTED_GROUPS = dict.fromkeys(_PAGE_HEADS, Omission.PAGE_HEADS) | {
    "annotation": Omission.COMMENTS,
    "pict": Omission.PICTURES,
    "shppict": Omission.PICTURES,
    "NeXTGraphic": Omission.PICTURES,
    "object": Omission.OBJECTS,
    "mmath": Omission.EQUATIONS,
}
# Settings, index entries, and second copies for old programs.
SILENT_GROUPS = frozenset(
    """info colortbl listtable listoverridetable revtbl filetbl sp shprslt nonshppict nonesttables pn xe tc
    ftnsep ftnsepc ftncn aftnsep aftnsepc aftncn bkmkstart bkmkend atnid atnauthor""".split()  # noqa: SIM905
)
# A group that starts with \* may be passed over by a reader that does not know it. These hold text.
STARRED_GROUPS_TO_READ = frozenset(("footnote", "fldinst", "shpinst", "shptxt", "do", "ud", "listtext"))

NOTE_NUMBER_WORDS = {"nar": "1", "nalc": "a", "nauc": "A", "nrlc": "i", "nruc": "I"}
