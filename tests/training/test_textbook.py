import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from histories import trained, worked
from tessera.errors import CancelledError
from tessera.training import textbook
from tessera.training.options import Algorithm, Split, Units
from tessera.training.sources import Preset
from tessera.training.tracing import LineRecorder
from tessera.training.walkthrough import textbook_source, walk_encoding, walk_learning

WORDS = st.text("abc", min_size=1, max_size=9)


def go_on():
    pass


def code_of(walk):
    source = textbook_source().splitlines()
    return [source[line.number - 1].strip() for line in walk.lines]


def value(line, name):
    return next(variable for variable in line.values if variable.name == name)


@pytest.fixture(scope="module")
def chapters(moby):
    return trained(moby[:40_000], merges=300)


@given(
    words=st.lists(WORDS, min_size=1, max_size=25),
    size=st.integers(0, 40),
    least=st.integers(1, 3),
    unseen=WORDS,
)
@example(
    words=["cbcb", "abab"], size=9, least=1, unseen="abcb"
)  # a tie that the alphabet would settle wrongly
@example(words=["aaaaa", "aaa"], size=9, least=2, unseen="aaaaaaa")  # pairs that overlap
def test_the_textbook_equals_the_fast_trainer(words, size, least, unseen):
    history = trained(
        " ".join(words), Algorithm.BPE, Units.CHARACTERS, Split.WHITESPACE, size, min_count=least
    )
    cut = [(list(word), words.count(word)) for word in dict.fromkeys(words)]
    merges = textbook.train(cut, size, least)
    assert merges == [(step.left, step.right) for step in history.steps]
    assert sum(len(tokens) * times for tokens, times in cut) == history.tokens_after(len(merges))
    assert textbook.encode(unseen, merges) == history.tokens_of(unseen, len(merges))


def test_any_code_is_followed_as_it_runs():
    def halve(number):
        while number > 1:
            number //= 2
        return number

    tracer = sys.gettrace()
    recorder = LineRecorder(dict, most_visits=2, checkpoint=go_on)
    assert recorder.run(halve, 8) == 1
    first = halve.__code__.co_firstlineno
    seen = [(line.number - first, line.values["number"], line.skipped) for line in recorder.lines]
    assert seen == [(0, 8, 0), (1, 8, 0), (2, 4, 0), (1, 4, 0), (2, 2, 0), (3, 1, 3)]
    assert sys.gettrace() is tracer


def test_a_toy_is_followed_to_its_last_line():
    walk = walk_learning(worked(Preset.HUG), 1, go_on)
    code = code_of(walk)
    assert not any(line.skipped for line in walk.lines)
    assert code.count("counts[pair] += times") == 4  # h ug, p ug, h ug s
    picking = code.index("best, count = counts.most_common(1)[0]")
    assert walk.changed_at(picking) == {"best", "count"}
    assert value(walk.lines[picking], "count").text == "15"
    assert value(walk.lines[0], "words").groups[0].tokens == ["h", "ug"]
    assert value(walk.lines[-1], "words").groups[0].tokens == ["hug"]
    assert code[walk.next_new_line(code.index("counts[pair] += times"))] == "if not counts:"
    assert walk.ending.startswith("Merge 2 is h + ug")


def test_the_end_of_a_run_says_why():
    assert "had reached its size" in walk_learning(worked(Preset.HUG), 2, go_on).ending
    assert code_of(walk_learning(worked(Preset.BAJO), 3, go_on))[-1].endswith("every word is one token")


@pytest.mark.parametrize("position", [0, 150, 299])
def test_a_large_corpus_gives_the_run_s_own_merge_in_a_short_record(chapters, position):
    walk = walk_learning(chapters, position, go_on)
    step = chapters.steps[position]
    assert value(walk.lines[-1], "best").groups[0].tokens == [step.left, step.right]
    assert value(walk.lines[-1], "count").text == f"{step.occurrences:,}"
    assert len(walk.lines) < 200 < sum(line.skipped for line in walk.lines)


def test_a_sample_is_called_a_sample(chapters):
    walk = walk_learning(replace(chapters, all_words={}), 10, go_on)
    assert "sample" in walk.opening and "sample" in walk.ending


def test_the_code_can_be_stopped_while_it_runs(chapters):
    def stop():
        raise CancelledError

    recorder = LineRecorder(dict, most_visits=1, checkpoint=stop)
    with pytest.raises(CancelledError):
        recorder.run(textbook.encode, "whale", [("x", "y")] * 5000)


def test_encoding_shows_each_merge_that_fits(chapters):
    word = chapters.spelled(" whaling")
    walk = walk_encoding(chapters, 300, word, go_on)
    tokens = chapters.tokens_of(word, 300)
    assert value(walk.lines[-1], "tokens").groups[0].tokens == tokens
    assert code_of(walk).count("tokens[place] += tokens.pop(place + 1)") == len(word) - len(tokens)
