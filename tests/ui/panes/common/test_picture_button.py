from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tessera.tokenizing.tile_colours import shade_of

SVG = "{http://www.w3.org/2000/svg}"


def choose(app, button, key):
    """Open the button's menu with Enter, and press an entry's letter."""
    assert button.isVisible()
    QTimer.singleShot(0, lambda: app.press(key, button.menu()))
    app.press("Return", button)
    app.settle()


def saved_svg(app, button, tmp_path):
    app.choose_file(tmp_path / "picture.svg")
    choose(app, button, "S")
    return ElementTree.parse(tmp_path / "picture.svg").getroot()


def words_of(svg):
    return "".join(text.text or "" for text in svg.iter(SVG + "text")).replace("\u200e", "")


def button_of(app, view):
    if view == "tiles":
        return app.window.strip.picture_button
    if view in ("steps", "bytes"):
        return getattr(app.pane("token"), f"{view}_picture")
    compare = app.pane("compare")
    compare.views.setCurrentIndex(["side by side", "numbers", "languages"].index(view))
    app.settle()
    return compare.picture_button


@pytest.mark.parametrize(
    ("view", "title", "content"),
    [
        ("tiles", "3 tokens in gpt2", "The cats sit"),
        ("steps", "How gpt2 encodes “sit”", "·sit#1,395"),
        ("bytes", "From characters to bytes to tokens", "0073"),
        ("side by side", "One text, as each tokenizer cuts it", "t5-small"),
        ("numbers", "Tokens, by tokenizer", "bert-base-uncased"),
        ("languages", "One passage in 30 languages, under gpt2", "Spanish2.0×"),
    ],
)
def test_every_view_is_saved_as_vectors_and_as_a_large_image(app, tmp_path, view, title, content):
    app.use("gpt2")
    app.write("The cats sit")
    button = button_of(app, view)
    svg = saved_svg(app, button, tmp_path)
    assert words_of(svg).startswith(title) and content in words_of(svg)
    assert not list(svg.iter(SVG + "image"))
    app.choose_file(tmp_path / "picture.png")
    choose(app, button, "P")
    assert QImage(str(tmp_path / "picture.png")).width() >= 1920


def test_a_copied_selection_has_its_tokens_colours_and_no_others(app):
    app.use("gpt2")
    app.write("The cats sit")
    app.document.select(3, 8)
    choose(app, app.window.strip.picture_button, "C")
    image = QApplication.clipboard().image()
    places = ((x, y) for x in range(0, image.width(), 9) for y in range(0, image.height(), 9))
    colours = {image.pixelColor(x, y).name() for x, y in places}
    tiles = [app.window.theme.tile(shade_of(token_id)).name() for token_id in (464, 11875)]
    assert [tile in colours for tile in tiles] == [False, True]


def test_markup_and_control_characters_stay_text_in_an_svg(app, tmp_path):
    app.use("gpt2")
    app.write('<b>&amp; \x01 font-family="x" 👩\u200d🔬')
    words = words_of(saved_svg(app, app.window.strip.picture_button, tmp_path))
    assert "<b>&amp; \ufffd" in words and 'font-family="x"' in words and "👩\u200d🔬" in words


def test_an_empty_page_has_no_picture(app):
    app.use("gpt2")
    app.write("")
    with app.qtbot.waitSignal(app.workspace.announced) as said:
        choose(app, app.window.strip.picture_button, "C")
    assert "nothing here" in said.args[0]


def test_a_whole_book_gives_only_what_fits_a_slide(app, moby, tmp_path):
    app.use("gpt2")
    app.write(moby[:40_000])
    app.document.select(0, app.document.length)
    words = words_of(saved_svg(app, app.window.strip.picture_button, tmp_path))
    assert "start of a longer passage" in words and len(words) < 3000
