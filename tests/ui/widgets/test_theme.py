import re
from itertools import pairwise
from typing import get_args

from tessera.storage.paths import resource
from tessera.ui.widgets.labels import Look
from tessera.ui.widgets.notices import NoticeKind
from tessera.ui.widgets.theme import ColourRole, tile_shades


def values_in_style_sheet(name):
    return set(re.findall(rf'\[{name}="(\w+)"\]', resource("style.qss").read_text("utf-8")))


def test_the_typed_names_are_those_of_the_style_sheet():
    assert set(get_args(Look)) == values_in_style_sheet("look") | {""}
    assert set(get_args(NoticeKind)) == values_in_style_sheet("notice")


def test_every_role_has_a_colour(app):
    assert all(app.window.theme.colour(role).isValid() for role in get_args(ColourRole))


def test_neighbours_never_share_a_shade():
    shades = tile_shades([7, 7, 7, *range(200)])
    assert all(left != right for left, right in pairwise(shades))
