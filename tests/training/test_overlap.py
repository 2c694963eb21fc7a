from histories import trained
from tessera.training.options import Algorithm, Split, Units
from tessera.training.overlap import overlap


def learned(text, algorithm=Algorithm.BPE):
    return trained(text, algorithm, Units.CHARACTERS, Split.WHITESPACE, min_count=1)


def spellings(tokens):
    return [token.spelling for token in tokens]


def test_each_token_is_in_one_group():
    found = overlap([learned("ab cd ef"), learned("ab cd gh"), learned("ab ij")])
    assert (spellings(found.in_all), spellings(found.in_some)) == (["ab"], ["cd"])
    assert [spellings(own) for own in found.only_in] == [["ef"], ["gh"], ["ij"]]


def test_the_marks_of_a_words_start_are_ignored():
    marked = trained("ab", Algorithm.BPE, Units.BYTES, Split.MARKER, min_count=1)
    found = overlap([learned("ab", Algorithm.WORDPIECE), marked])
    assert "ab" in spellings(found.in_all)
    assert found.only_in == [[], []]
