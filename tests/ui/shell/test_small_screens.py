import pytest
from PySide6.QtWidgets import QAbstractButton, QWidget


def resize(app, width):
    app.window.resize(width, 740)
    app.settle()


def test_the_toolbar_gives_up_words_before_buttons(app):
    toolbar = app.window.toolbar
    buttons = [toolbar.widgetForAction(action) for action in toolbar.actions()]
    full = toolbar.sizeHint().width()
    resize(app, full - 60)
    assert app.window.width() < full
    assert all(button.isVisible() for button in buttons if isinstance(button, QAbstractButton))
    resize(app, full + 10)
    assert toolbar.sizeHint().width() == full


def test_the_status_bar_drops_whole_figures_to_make_room(app):
    status = app.window.status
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


def test_projector_mode_enlarges_every_control_and_gives_the_sizes_back(app):
    for name in app.window.side.titles:
        app.pane(name)
    controls = [each for each in app.window.findChildren(QWidget) if each.isVisible()]
    before = [each.font().pointSizeF() for each in controls]
    for scale in (pytest.approx(1.5, abs=0.02), 1):
        app.trigger("projector")
        app.settle()
        ratios = (each.font().pointSizeF() / size for each, size in zip(controls, before, strict=True))
        assert [each for each, ratio in zip(controls, ratios, strict=True) if ratio != scale] == []
