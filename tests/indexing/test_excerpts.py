import pytest

from tessera.indexing.excerpts import sentences_around, words_around


def test_a_short_paragraph_is_taken_whole():
    assert words_around("The cats sit.", 5) == (0, 13)


@pytest.mark.parametrize("cursor", [0, 3, 200, 396, 399])
def test_a_long_paragraph_gives_whole_words_around_the_cursor(cursor):
    paragraph = " ".join(["harpoon"] * 50)
    start, end = words_around(paragraph, cursor)
    assert start <= cursor <= end
    assert 70 < end - start <= 90
    assert set(paragraph[start:end].split(" ")) == {"harpoon"}


def test_without_spaces_it_is_cut_anywhere():
    assert words_around("猫" * 400, 200) == (155, 245)


def test_a_long_paragraph_is_cut_to_whole_sentences_around_the_token():
    pieces = [b"a", b"b", b"c", b"."] * 10
    assert sentences_around(pieces, current=21, most=14) == range(16, 28)
    assert sentences_around(pieces, current=0, most=100) == range(40)
    assert sentences_around([b"a"] * 40, current=39, most=10) == range(30, 40)
