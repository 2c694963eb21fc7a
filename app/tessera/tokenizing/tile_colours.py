"""The colour of a token's tile. It depends on the ID alone, so it is the same wherever the token appears."""

from typing import NamedTuple


class TileColour(NamedTuple):
    fill: str
    edge: str


# Twelve hues, each in the same place in both lists. Their lightness varies too, and tells apart
# the hues that look alike to a colour-blind reader.
LIGHT_TILES = (
    TileColour("#ffe4e3", "#c39695"),
    TileColour("#f6d0ba", "#c5987d"),
    TileColour("#f6e0bd", "#ba9f74"),
    TileColour("#f3f1c9", "#a8a676"),
    TileColour("#daebce", "#95ac84"),
    TileColour("#c8e1c9", "#8bae8d"),
    TileColour("#cef2ee", "#78afa9"),
    TileColour("#bde1e7", "#77aeb8"),
    TileColour("#cae6ff", "#82a8c8"),
    TileColour("#e8ecff", "#99a1c5"),
    TileColour("#dcd3f8", "#a69bc8"),
    TileColour("#ecd1db", "#c095a5"),
)
DARK_TILES = (
    TileColour("#73464d", "#ac747b"),
    TileColour("#633828", "#ac7764"),
    TileColour("#4b390a", "#998451"),
    TileColour("#5a4b1e", "#978551"),
    TileColour("#4d5c32", "#7c8e5d"),
    TileColour("#354b39", "#6c9173"),
    TileColour("#1e615e", "#4c9491"),
    TileColour("#01454b", "#4e939a"),
    TileColour("#244c68", "#5e8caf"),
    TileColour("#48537a", "#7784b3"),
    TileColour("#3f345a", "#8a7dae"),
    TileColour("#562c3e", "#aa7489"),
)
SHADES = len(LIGHT_TILES)

# Each ID is a golden angle round the colour wheel from the last, so that near IDs are far apart.
_TURN = 2**32
_GOLDEN_ANGLE = 2654435761


def shade_of(token_id: int) -> int:
    """The place of a token's colour in either list."""
    return token_id * _GOLDEN_ANGLE % _TURN * SHADES // _TURN
