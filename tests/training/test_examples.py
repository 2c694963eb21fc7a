from histories import trained, worked
from tessera.training.examples import corpus_words, cut_by_longest_match, numbered_words, rule_by_rule
from tessera.training.options import Algorithm, Split, Units
from tessera.training.sources import Preset


def test_the_corpus_after_one_merge():
    assert corpus_words(worked(Preset.HUG), 1) == [(["h", "ug"], 10), (["p", "ug"], 5), (["h", "ug", "s"], 5)]


def test_a_long_corpus_leads_with_the_next_merge():
    history = trained("a b c d e f g h i j k l zz zz", split=Split.WHITESPACE)
    assert corpus_words(history, 0)[0].tokens == ["a"]
    assert next(iter(numbered_words(history, 0, lead_with_next=True).values())).tokens == ["z", "z"]


def test_of_overlapping_pairs_the_left_one_merges():
    assert trained("zzz").steps[0].places_in(list("zzzzz")) == [0, 2]


def test_few_rules_are_listed_even_if_they_do_not_fit():
    assert rule_by_rule(worked(Preset.HUG), "pug", 2) == [(0, ["p", "ug"]), (1, None)]


def test_wordpiece_loses_a_whole_word_for_one_unseen_symbol():
    history = trained("hug hug", Algorithm.WORDPIECE, Units.CHARACTERS, Split.WHITESPACE)
    assert cut_by_longest_match(history, "hug", 1) == ["hu", "##g"]
    assert cut_by_longest_match(history, "hux", 1) is None


def test_a_long_corpus_keeps_the_last_merge_in_sight():
    history = trained("a b c d e f g h i j k l zz zz zz yy yy", split=Split.WHITESPACE)
    first, second, *_ = numbered_words(history, 1, lead_with_next=True).values()
    assert (first.tokens, second.tokens) == (["y", "y"], ["zz"])
