from tessera.tokenizing.comparing import Figures
from tessera.training.judging import describe_figures, unknowns_warning


def figures(tokens, unknowns):
    return Figures(
        "yours", tokens, tokens_per_word=None, bytes_per_token=None, unknowns=unknowns, vocabulary=1000
    )


def test_over_two_percent_of_unknowns_bring_a_warning():
    assert unknowns_warning(figures(tokens=0, unknowns=0)) == ""
    assert unknowns_warning(figures(tokens=100, unknowns=2)) == ""
    assert unknowns_warning(figures(tokens=100, unknowns=3)).startswith("3% of your tokens")


def test_unknowns_are_named_only_if_there_are_any():
    assert describe_figures(figures(tokens=1, unknowns=0)) == "1 token (vocabulary of 1,000)"
    assert describe_figures(figures(tokens=9, unknowns=2)) == "9 tokens, 2 unknown (vocabulary of 1,000)"
