from histories import trained, worked
from tessera.training.narration import chart_table, describe_step, facts_at, what_comes_next
from tessera.training.options import Algorithm
from tessera.training.sources import Preset


def test_merges_in_words_and_figures():
    history = worked(Preset.HUG)
    assert chart_table(history) == [
        ("step", "left", "right", "count", "score", "tokens", "tie"),
        (1, "u", "g", 20, 20, 45, 0),
        (2, "h", "ug", 15, 15, 30, 0),
    ]
    assert describe_step(history, 1) == "Merge 1: u + g, 20 times; 45 tokens left"
    assert facts_at(history, 1) == "1 of 2 merges  ·  45 tokens  ·  vocabulary 6 + [UNK]"
    assert what_comes_next(history, 1) == "Next: h + ug becomes hug. It occurs 15 times."
    assert what_comes_next(history, 2) == "Reached the wanted size after 2 merges."


def test_a_secret_merge_is_not_given_away():
    assert what_comes_next(worked(Preset.HUG), 0, secret=True) == "Which pair merges next?"


def test_rounds_in_words_and_figures(moby):
    history = trained(moby[:2000], Algorithm.UNIGRAM, merges=20)
    headings, *rows = chart_table(history)
    assert headings == ("round", "pieces", "log_likelihood", "tokens")
    assert rows[-1][:2] == (len(history.rounds), 276)
    assert describe_step(history, len(rows)).startswith(f"Round {len(rows)}: 276 pieces")
    assert facts_at(history, 0).startswith(f"Round 1 of {len(rows)}")
