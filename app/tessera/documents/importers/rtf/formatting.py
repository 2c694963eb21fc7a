"""The control words that say how text and paragraphs look."""

from typing import NamedTuple

from tessera.documents.importers.blocks import Font, Role
from tessera.documents.importers.paragraph_styles import NamedRole, role_of_outline_level

FONT_WORDS = frozenset(("fs", "b", "i", "v"))
_ALIGNMENTS = ("qc", "ql", "qr", "qj")
_SIDES = ("brdrt", "brdrb", "brdrl", "brdrr", "box")
# Each takes back the side that was named just before it.
_NO_LINE = ("brdrnone", "brdrnil")
PARAGRAPH_WORDS = frozenset(
    ("pard", "outlinelevel", "pagebb", "intbl", "dropcapli", *_ALIGNMENTS, *_SIDES, *_NO_LINE)
)


class RtfParagraphFormat(NamedTuple):
    role: NamedRole = NamedRole(Role.BODY)
    centred: bool = False
    new_page: bool = False
    in_table: bool = False
    drop_cap: bool = False
    drawn_sides: tuple[str, ...] = ()

    @property
    def has_line_below(self) -> bool:
        return self.drawn_sides == ("brdrb",)


def changed_font(font: Font, word: str, value: int | None) -> Font:
    """For one of `FONT_WORDS`."""
    size, bold, italic, hidden = font
    if word == "fs":
        size = (value or 24) / 2
    elif word == "b":
        bold = value != 0
    elif word == "i":
        italic = value != 0
    else:
        hidden = value != 0
    return Font(size, bold, italic, hidden)


def changed_paragraph(styled: RtfParagraphFormat, word: str, value: int | None) -> RtfParagraphFormat:
    """For one of `PARAGRAPH_WORDS`."""
    match word:
        case "pard":
            return RtfParagraphFormat()
        case "outlinelevel" if styled.role.role in (Role.BODY, Role.HEADING) and value is not None:
            return styled._replace(role=role_of_outline_level(value))
        case "pagebb":
            return styled._replace(new_page=value != 0)
        case "intbl":
            return styled._replace(in_table=True)
        case "dropcapli":
            return styled._replace(drop_cap=bool(value))
        case _ if word in _ALIGNMENTS:
            return styled._replace(centred=word == "qc")
        case _ if word in _SIDES and word not in styled.drawn_sides:
            return styled._replace(drawn_sides=(*styled.drawn_sides, word))
        case _ if word in _NO_LINE:
            return styled._replace(drawn_sides=styled.drawn_sides[:-1])
    return styled
