import pytest

from tessera.tokenizing.inspecting import word_at


@pytest.mark.parametrize(
    ("position", "word"), [(0, "the"), (2, "the"), (3, "cats"), (6, "cats"), (8, ""), (10, "")]
)
def test_the_word_at_a_place(position, word):
    assert word_at("the cats, 12", position) == word
