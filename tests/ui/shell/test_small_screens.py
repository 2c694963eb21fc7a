import pytest
from PySide6.QtWidgets import QAbstractButton, QWidget
from shiboken6 import isValid

from tessera.storage.settings import PaneName


def resize(app, width):
    app.window.resize(width, 740)
    app.settle()


@pytest.mark.parametrize("projector", [False, True])
@pytest.mark.parametrize("place", ["write", "explore"])
def test_no_tool_is_cut_off_on_a_narrow_screen(app, place, projector):
    app.window.theme.set_projector(projector)
    app.trigger(place)
    app.trigger("side")
    resize(app, 1024)
    toolbar = app.window.toolbar
    buttons = [each for each in toolbar.findChildren(QAbstractButton) if each.isVisible()]
    assert app.window.width() == 1024 and len(buttons) >= 8
    assert all(each.width() >= each.sizeHint().width() for each in buttons)
    assert all(each.mapTo(toolbar, each.rect().topRight()).x() < 1024 for each in buttons)


def test_the_status_bar_drops_whole_figures_to_make_room(app):
    status = app.window.status
    app.pane("token")
    assert status.details.text().endswith("tokens a word")
    app.workspace.announced.emit(
        "m" * (status.message.width() // status.fontMetrics().horizontalAdvance("m") + 2)
    )
    app.settle()
    assert status.details.text().endswith("characters")
    assert all(
        each.width() >= each.sizeHint().width() for each in (status.details, status.cost, status.message)
    )


def test_an_outline_that_was_hidden_on_the_projector_gets_its_width_back(launch, moby):
    widths = []
    for switches in (0, 2):
        app = launch()
        for _ in range(switches):
            app.trigger("projector")
            app.settle()
        app.write(moby[:60_000])
        widths.append(app.window.outline.width())
    assert widths[0] == widths[1]


@pytest.mark.parametrize("pane", [PaneName.COST, PaneName.MODELS, PaneName.TOKEN, PaneName.CHAT])
def test_projector_mode_enlarges_every_control_and_gives_the_sizes_back(app, pane):
    app.pane(pane)
    controls = [each for each in app.window.findChildren(QWidget) if each.isVisible()]
    before = [each.font().pointSizeF() for each in controls]
    for scale in (pytest.approx(1.5, abs=0.02), 1):
        app.trigger("projector")
        app.pane(pane)
        still_there = ((each, size) for each, size in zip(controls, before, strict=True) if isValid(each))
        assert [each for each, size in still_there if each.font().pointSizeF() / size != scale] == []
