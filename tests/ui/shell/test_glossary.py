from tessera.lessons.lesson_files import glossary
from tessera.ui.shell.help import Manual


def test_the_glossary_shows_every_term_as_it_is_written(app):
    app.trigger("glossary")
    shown = app.window.findChild(Manual).page.toPlainText()
    for term, meaning in glossary().items():
        assert f"{term}\n{meaning}" in shown
