import math
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from histories import trained, worked
from tessera.training.history import read_history
from tessera.training.merge_working import entry_count, entry_with_id, vocabulary_sum, worked_pairs
from tessera.training.options import Algorithm, Score, Split, Units
from tessera.training.pruning_working import pruning_after, survivors_at
from tessera.training.running_counts import RunningCounts
from tessera.training.sources import Preset

HUGS = "hug " * 10 + "pug " * 5 + "hugs " * 5
RELEASED = sorted(Path(__file__).parents[1].glob("storage/version_1/home/tokenizers/*/history.json"))


def word_pieces(text, score):
    return trained(text, Algorithm.WORDPIECE, Units.CHARACTERS, Split.WHITESPACE, score=score)


def product(written):
    return math.prod(int(factor.replace(",", "")) for factor in written.split(" × "))


@pytest.fixture(scope="module")
def pruned(moby):
    return trained(moby[:30_000], Algorithm.UNIGRAM, Units.CHARACTERS, Split.MARKER, vocab_size=200)


def test_the_vocabulary_grows_from_its_alphabet():
    history = worked(Preset.HUG)
    entries = [entry_with_id(history, token_id) for token_id in range(entry_count(history, 2))]
    assert [entry.token for entry in entries] == ["[UNK]", "h", "u", "g", "p", "s", "ug", "hug"]
    assert [entry.merge_number for entry in entries[-3:]] == [None, 1, 2]
    assert vocabulary_sum(history, 1).startswith("Alphabet of 5 + 1 merge = 6")


@pytest.mark.parametrize(
    ("score", "written"),
    [
        (Score.RATIO, ("", "15", "15 × 20", "= 0.05")),
        (Score.LIKELIHOOD, ("20 × ln", "20 × 65", "20 × 20", "= 23.57")),
    ],
)
def test_a_score_is_written_as_its_division(score, written):
    history = word_pieces(HUGS, score)
    assert worked_pairs(history, RunningCounts(history), 0)[0].arithmetic == written


@pytest.mark.parametrize("score", list(Score))
@given(words=st.lists(st.text("abc", min_size=1, max_size=9), min_size=1, max_size=25))
def test_the_counts_are_the_corpus_s_and_give_the_score(score, words):
    history = word_pieces(" ".join(words), score)
    counts = RunningCounts(history)
    for position in range(history.last_position):
        recounted = Counter(token for word in words for token in history.tokens_of(word, position))
        for pair, arithmetic, _ in worked_pairs(history, counts, position):
            assert arithmetic.below == f"{recounted[pair.left]} × {recounted[pair.right]}"
            result = product(arithmetic.above) / product(arithmetic.below)
            if arithmetic.factor:
                result = product(arithmetic.factor.removesuffix(" × ln")) * math.log(result)
            assert float(arithmetic.result.removeprefix("= ")) == pytest.approx(result, rel=1e-3)


def test_counts_that_were_not_stored_are_not_made_up(moby):
    history = replace(word_pieces(moby[:5000], Score.RATIO), symbol_counts=[])
    assert worked_pairs(history, RunningCounts(history), 0)[0].arithmetic.below == "count(a) × count(b)"
    toy = replace(word_pieces(HUGS, Score.RATIO), symbol_counts=[])
    assert worked_pairs(toy, RunningCounts(toy), 0)[0].arithmetic.below == "15 × 20"


def test_a_removal_loses_its_uses_times_the_fall_in_log_probability(pruned):
    position = pruned.last_position - 1
    pieces = {each.piece: each for each in survivors_at(pruned, position)}
    removals = pruning_after(pruned, position).removals
    assert len(pieces) == pruned.rounds[position].size
    assert sum(math.exp(each.log_probability) for each in pieces.values()) == pytest.approx(1, abs=1e-4)
    assert {each.piece for each in removals} == pieces.keys() - pruned.scores.keys()
    for piece, uses, loss, instead in removals:
        fall = pieces[piece].log_probability - sum(pieces[part].log_probability for part in instead)
        assert "".join(instead) == piece
        assert loss == pieces[piece].loss == pytest.approx(uses * fall, abs=0.02)
    kept = [pieces[piece].loss for piece in pruned.scores if len(piece) > 1]
    assert min(kept) >= removals[0].loss


def test_the_working_is_stored_and_bounded(pruned, tmp_path):
    (tmp_path / "history.json").write_bytes(pruned.to_json())
    assert read_history(tmp_path / "history.json") == pruned
    assert len(pruned.rounds[0].survivors) == 300 < pruned.rounds[0].size
    assert trained("a" * 400 + "".join(f" {n}" for n in range(100))).all_words == {}


def test_the_release_s_histories_show_what_they_can():
    histories = [read_history(path) for path in RELEASED]
    assert {history.options.algorithm for history in histories} == set(Algorithm)
    for history in histories:
        if history.rounds:
            assert pruning_after(history, 0).removals == history.rounds[1].removed
            assert len(survivors_at(history, history.last_position)) == len(history.scores)
        else:
            assert worked_pairs(history, RunningCounts(history), 0)[0].pair == history.steps[0].leaders[0]
