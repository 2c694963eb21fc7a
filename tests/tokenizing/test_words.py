import pytest

from tessera.tokenizing.words import count_words


@pytest.mark.parametrize(
    ("text", "words"), [("stop—go", 2), ("stop — go", 2), ("don't 3.14 well-known", 3), ("* * *", 0)]
)
def test_words(text, words):
    assert count_words(text) == words
