from tessera.ui.shell.about import About


def test_about_shows_the_licences(app):
    app.trigger("about")
    about = app.window.findChild(About)
    assert "LGPL" in about.text.toPlainText() and about.names.count() > 8
