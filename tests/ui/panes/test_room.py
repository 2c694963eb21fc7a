"""The panes in the room that Explore gives them."""

import pytest
from PySide6.QtWidgets import QAbstractScrollArea, QScrollArea


@pytest.mark.parametrize(("projector", "width"), [(False, 680), (True, 560)])
def test_no_pane_is_wider_than_its_room(app, projector, width):
    app.use("gpt2")
    app.write("Donaudampfschifffahrtsgesellschaftskapitän鬱鬱鬱")
    app.window.theme.set_projector(projector)
    for name in ("token", "vocabulary", "compare", "decode", "chat"):
        pane = app.pane(name)
        assert pane.minimumSizeHint().width() <= width, name
        pane.setFixedWidth(width)
        app.settle()
        for area in pane.findChildren(QAbstractScrollArea):
            if area.isVisible():
                assert area.horizontalScrollBar().maximum() == 0, (name, area)
            if area.isVisible() and isinstance(area, QScrollArea):
                assert area.widget().width() <= area.viewport().width(), name
