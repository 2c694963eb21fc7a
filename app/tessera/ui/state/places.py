"""The window's three places, and how the two that show documents are each laid out."""

from dataclasses import dataclass
from enum import StrEnum

from tessera.storage.settings import PaneName, Settings


class Place(StrEnum):
    WRITE = "write"
    EXPLORE = "explore"
    LEARN = "learn"


PANES = {
    Place.WRITE: (PaneName.COST, PaneName.REQUESTS, PaneName.MODELS, PaneName.CUT),
    Place.EXPLORE: (PaneName.TOKEN, PaneName.VOCABULARY, PaneName.COMPARE, PaneName.DECODE, PaneName.CHAT),
}


def place_of(pane: PaneName) -> Place:
    return Place.WRITE if pane in PANES[Place.WRITE] else Place.EXPLORE


@dataclass
class PlaceView:
    highlight: bool
    outline: bool
    strip: bool
    # The columns' widths, as Qt saves them. It is empty until the place has been seen.
    columns: str


def stored_views(settings: Settings) -> dict[Place, PlaceView]:
    write = PlaceView(
        highlight=settings.highlight,
        outline=settings.show_outline,
        strip=settings.write_strip,
        columns=settings.splitter,
    )
    explore = PlaceView(
        highlight=settings.highlight if settings.explore_highlight is None else settings.explore_highlight,
        outline=settings.explore_outline,
        strip=settings.show_strip,
        columns=settings.explore_splitter,
    )
    return {Place.WRITE: write, Place.EXPLORE: explore}


def store_views(views: dict[Place, PlaceView], settings: Settings) -> None:
    write = views[Place.WRITE]
    settings.highlight = write.highlight
    settings.show_outline = write.outline
    settings.write_strip = write.strip
    settings.splitter = write.columns
    explore = views[Place.EXPLORE]
    settings.explore_highlight = explore.highlight
    settings.explore_outline = explore.outline
    settings.show_strip = explore.strip
    settings.explore_splitter = explore.columns
