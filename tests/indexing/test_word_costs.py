import pytest

from tessera.indexing.word_costs import costly_from, pieces_of_words, priced_words

TEXT = '"Ishmael," he said'
# " Ish mael ," ·he ·said
STARTS = [0, 1, 4, 8, 10, 13]
ENDS = [1, 4, 8, 10, 13, 18]


def test_punctuation_is_no_part_of_a_word():
    words = [(TEXT[start:end], tokens) for start, end, tokens in priced_words(TEXT, STARTS, ENDS)]
    assert words == [("Ishmael", 2), ("he", 1), ("said", 1)]
    assert pieces_of_words(TEXT, STARTS, ENDS) == {1, 2}


def test_a_vowel_sign_is_part_of_its_word():
    assert [tuple(word) for word in priced_words("नमस्ते!", [0, 2, 5, 6], [2, 5, 6, 7])] == [(0, 6, 3)]


@pytest.mark.parametrize(
    ("tokens", "words", "fewest"), [(133, 100, 2), (80, 100, 2), (340, 100, 4), (0, 0, 2)]
)
def test_costly_is_more_than_the_texts_own_average(tokens, words, fewest):
    assert costly_from(tokens, words) == fewest
