"""The control words that stand for a character, divide the text, or send it elsewhere."""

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
# A backslash at the end of a line is the same as \par.
DIVISIONS = frozenset(("par", "\n", "\r", "page", "sect", "sbknone", "cell", "row"))
DESTINATIONS = frozenset(
    """* fonttbl stylesheet upr listtext pntext field fldinst fldrslt
    footnote shptxt dptxbxtext""".split()  # noqa: SIM905
)
# A group that starts with \* may be passed over by a reader that does not know it. These hold text.
STARRED_GROUPS_TO_READ = frozenset(("footnote", "fldinst", "shpinst", "shptxt", "do", "ud", "listtext"))
