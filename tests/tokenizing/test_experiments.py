from tessera.tokenizing.experiments import (
    ByteReading,
    guess_from_characters,
    guess_from_words,
    read_bytes_as,
    shuffled,
)


def test_the_rules_of_thumb():
    assert guess_from_characters(402) == 100
    assert guess_from_words(75) == 100


def test_bytes_that_are_cut_short_or_misread():
    data = "é\n".encode()
    assert read_bytes_as(data, ByteReading.UTF_8) == "é□"
    assert read_bytes_as(data[:1], ByteReading.UTF_8) == "\ufffd"
    assert read_bytes_as(data, ByteReading.LATIN_1) == "Ã©□"


def test_a_shuffle_changes_the_order_if_it_can():
    assert shuffled([1, 2]) == [2, 1]
    assert shuffled([7, 7]) == [7, 7]
