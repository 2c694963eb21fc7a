from itertools import pairwise

import pytest

from tessera.tokenizing.tile_colours import DARK_TILES, SHADES, shade_of


def test_every_colour_is_used_and_consecutive_ids_differ():
    shades = [shade_of(token_id) for token_id in range(5000)]
    assert set(shades) == set(range(SHADES)) and len(DARK_TILES) == SHADES
    assert all(left != right for left, right in pairwise(shades))


@pytest.mark.parametrize("name", ["o200k_base", "gpt2", "bert-base-uncased"])
def test_neighbours_in_prose_seldom_match(catalog, moby, name):
    shades = [shade_of(token_id) for token_id in catalog.load(name).encode(moby[:100_000]).tolist()]
    assert sum(left == right for left, right in pairwise(shades)) / len(shades) < 0.1
