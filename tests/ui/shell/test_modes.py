import pytest


@pytest.mark.parametrize("way_out", ["Esc", "F5", "button"])
def test_every_way_out_of_projector_mode_unticks_it(app, way_out):
    window = app.window
    app.trigger("projector")
    assert window.isFullScreen()
    app.settle()
    if way_out == "button":
        app.click_button("Projector")
    else:
        app.press(way_out)
    assert not window.theme.projector
    assert not window.commands["projector"].isChecked()
    assert not window.isFullScreen()
    assert not app.notices
