"""WCAG AA in all four variants of the theme. Run with -s to see the figures."""

import re
from itertools import combinations, product

import pytest

from colour_science import VISIONS, contrast, difference
from tessera.storage.paths import resource
from tessera.storage.settings import ThemeMode
from tessera.tokenizing.tile_colours import SHADES
from tessera.ui.widgets.theme import Theme

AA_TEXT = 4.5
AA_OUTLINE = 3
JUST_VISIBLE = 2

SURFACES = ["window", "page", "stripe"]
FILLS = ["hover", "soft_accent", "soft_good", "soft_warning", "soft_bad"]
TEXT_PAIRS = [
    *product(["text", "muted", "accent", "good", "warning", "bad"], SURFACES + FILLS),
    ("on_accent", "accent"),
]


@pytest.fixture(params=product([ThemeMode.LIGHT, ThemeMode.DARK], ["desk", "projector"]), ids="-".join)
def theme(request, qapp):
    mode, place = request.param
    made = Theme(mode)
    made.set_projector(place == "projector")
    yield made
    made.set_projector(False)
    made.deleteLater()


def least(name, figures):
    smallest = min(figures)
    print(f" {name}: {smallest:.2f}", end="")
    return smallest


def tiles(theme):
    return [theme.tile(shade).name() for shade in range(SHADES)]


def test_text_is_legible_on_every_background(theme):
    ratios = {pair: contrast(*map(theme.hex, pair)) for pair in TEXT_PAIRS}
    assert least("text", ratios.values()) >= AA_TEXT, min(ratios, key=ratios.get)


def test_the_style_sheet_pairs_no_other_colours():
    for rule in resource("style.qss").read_text("utf-8").splitlines():
        ink = re.search(r"[ ;]color: \$(\w+)", rule)
        ground = re.search(r"background: \$(\w+)", rule)
        if ink and ":disabled" not in rule:
            assert (ink[1], ground[1] if ground else "window") in TEXT_PAIRS, rule


def test_outlines_and_focus_rings_stand_out(theme):
    pairs = product(["faint", "accent"], SURFACES)
    assert least("outlines", (contrast(*map(theme.hex, pair)) for pair in pairs)) >= AA_OUTLINE


@pytest.mark.parametrize("vision", VISIONS)
def test_tiles_serve_every_kind_of_eye(theme, vision):
    fills = tiles(theme)
    edges = [theme.tile_edge(shade).name() for shade in range(SHADES)]
    page = theme.hex("page")
    assert least("text", (contrast(theme.hex("text"), fill, vision) for fill in fills)) >= AA_TEXT
    assert least("apart", (difference(*pair, vision) for pair in combinations(fills, 2))) >= JUST_VISIBLE
    assert least("from page", (difference(fill, page, vision) for fill in fills)) >= 1.5 * JUST_VISIBLE
    # At a desk the gap between tiles marks the boundary, and the edge only helps.
    wanted = AA_OUTLINE if theme.projector else 2.3
    assert least("edges", (contrast(edge, page, vision) for edge in edges)) >= wanted
