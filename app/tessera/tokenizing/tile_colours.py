"""The colour of a token's tile. It depends on the ID alone, so it is the same wherever the token appears."""

from typing import NamedTuple


class TileColour(NamedTuple):
    fill: str
    edge: str


# Twelve hues, each in the same place in both lists. Their lightness varies too, and tells apart
# the hues that look alike to a colour-blind reader.
LIGHT_TILES = (
    TileColour("#fedbda", "#c68d8d"),
    TileColour("#fed5b6", "#c5926c"),
    TileColour("#e4d1a5", "#b49b62"),
    TileColour("#fcecbe", "#b19d62"),
    TileColour("#dcf6d2", "#88aa7a"),
    TileColour("#bfe7c4", "#7bad83"),
    TileColour("#b9f9f4", "#5cafaa"),
    TileColour("#ace9ed", "#5baeb3"),
    TileColour("#b4d7fa", "#77a3cf"),
    TileColour("#dde3ff", "#929bca"),
    TileColour("#d8cde9", "#a794c3"),
    TileColour("#f5c2d5", "#c78aa2"),
)
DARK_TILES = (
    TileColour("#622f37", "#bb767f"),
    TileColour("#664639", "#b37d67"),
    TileColour("#6d5824", "#a3894a"),
    TileColour("#544f18", "#948f4d"),
    TileColour("#384817", "#80965a"),
    TileColour("#3c6642", "#679b6e"),
    TileColour("#0d4b49", "#4a9c98"),
    TileColour("#13676f", "#3f9ba6"),
    TileColour("#264f72", "#5e91bf"),
    TileColour("#525684", "#8087c1"),
    TileColour("#4c355f", "#9b7eb5"),
    TileColour("#7c485e", "#b67690"),
)
SHADES = len(LIGHT_TILES)

# Each ID is a golden angle round the colour wheel from the last, so that near IDs are far apart.
_TURN = 2**32
_GOLDEN_ANGLE = 2654435761


def shade_of(token_id: int) -> int:
    """The place of a token's colour in either list."""
    return token_id * _GOLDEN_ANGLE % _TURN * SHADES // _TURN
