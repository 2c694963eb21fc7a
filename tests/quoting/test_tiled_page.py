import html
import re

from tessera.quoting.tiled_page import tiled_page
from tessera.tokenizing.tile_colours import LIGHT_TILES, shade_of


def test_text_stays_text_and_a_glyph_is_one_tile(catalog):
    page = tiled_page("<i>", catalog.load("gpt2"), "x<b>y 👩\u200d🔬").decode()
    assert "<b>" not in page and "<i>" not in page and " 👩\u200d🔬</span>" in page


def test_the_page_holds_exactly_the_text(catalog):
    text = "\n  One & two,\n\nthree "
    page = tiled_page("a", catalog.load("bert-base-uncased"), text).decode()
    body = re.search("<main>(.*)</main>", page, re.DOTALL)[1]
    assert html.unescape(re.sub("<[^>]+>", "", body)) == text


def test_a_token_has_the_colour_that_it_has_in_the_window(catalog):
    page = tiled_page("a", catalog.load("gpt2"), "a cat cat").decode()
    shade = shade_of(3797)
    assert page.count(f'<span class="s{shade}" title="3797">') == 2
    assert f".s{shade} {{ background: {LIGHT_TILES[shade].fill};" in page
