import pytest

from tessera.tokenizing.tile_colours import shade_of


@pytest.mark.parametrize("name", ["gpt2", "roberta-base", "mistral-v3", "bert-base-uncased", "t5-small"])
def test_a_token_has_one_colour_in_every_pane(app, name):
    app.use(name)
    app.write("tokenization")
    shades = [shade_of(token_id) for token_id in app.document.index.ids().tolist()]
    inspector = app.pane("token")
    steps = inspector.explanation
    if steps.tree.isVisible():
        explained = [steps.tree.chip_of(root) for root in steps.tree.roots]
    else:
        explained = [chip for chip in steps.chips.chips if chip.look == "lit" or chip.caption == "found"]
    assert inspector.portrait.chip.shade == shades[-1]
    compare = app.pane("compare")
    compare.include(name)
    app.settle()
    views = [app.window.strip.view, compare.side_by_side.rows[0].chips, app.pane("decode").chips]
    for chips in (explained, *(view.chips for view in views)):
        assert [chip.shade for chip in chips] == shades


def test_the_vocabulary_paints_a_token_in_its_colour(app):
    app.use("gpt2")
    app.write("a cat")
    table = app.pane("vocabulary").table
    cell = table.visualRect(table.currentIndex().siblingAtColumn(1))
    image = table.viewport().grab(cell).toImage()
    colours = {image.pixelColor(x, image.height() // 2).name() for x in range(image.width())}
    assert app.window.theme.tile(shade_of(3797)).name() in colours
