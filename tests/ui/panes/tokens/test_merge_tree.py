from itertools import combinations

import pytest
from PySide6.QtGui import QFontMetricsF

from tessera.tokenizing.spelling import readable
from tessera.ui.panes.tokens.merge_tree import bands_of, roots_of


@pytest.mark.parametrize(
    "word", ["鬱蒼とした森", " Donaudampfschifffahrtsgesellschaftskapitänsmützenhalter", "🦒"]
)
def test_every_node_has_room_for_its_name_and_none_overlap(qapp, catalog, word):
    [explanation] = catalog.load("o200k_base").explain(word)
    bands = bands_of(roots_of(explanation), qapp.font(), 500)
    assert b"".join(node.data for band in bands for node in band.nodes if node.is_last) == word.encode()
    for band in bands:
        text, caption = map(QFontMetricsF, band.fonts)
        assert band.width <= 500.01
        for node in band.nodes:
            needed = max(text.horizontalAdvance(readable(node.data)), caption.horizontalAdvance(node.caption))
            assert band.box(node).width() > needed
        assert not any(one.intersects(other) for one, other in combinations(map(band.box, band.nodes), 2))
