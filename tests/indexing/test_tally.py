import pytest
from hypothesis import given
from hypothesis import strategies as st

from references import wordy_text
from tessera.indexing.tally import Tally
from tessera.tokenizing import claude, counters
from tessera.tokenizing.counters import TokenizerCounter

edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), wordy_text), max_size=4)


@pytest.fixture
def tiny_parts(monkeypatch):
    monkeypatch.setattr(counters, "_COUNTED_PART", 6)
    monkeypatch.setattr(claude, "_PART", 6)


def versions(text, changes):
    yield text
    for place, removed, added in changes:
        start = int(place * len(text))
        text = text[:start] + added + text[start + removed :]
        yield text


@pytest.mark.parametrize("name", ["o200k_base", "gpt2", "mistral-v3", "t5-small", "bert-base-uncased"])
@given(text=wordy_text, changes=edits)
def test_after_any_edits_it_equals_a_fresh_encode(catalog, tiny_parts, name, text, changes):
    tokenizer = catalog.load(name)
    tally = Tally(TokenizerCounter(tokenizer))
    for version in versions(text * 3, changes):
        tally = tally.of(version)
        assert tally.total == len(tokenizer.encode(version))
        assert tally.tokens_before([0, len(version)]) == [0, tally.total]


@given(changes=edits)
def test_claudes_estimate_too(tiny_parts, moby, changes):
    pytest.importorskip("ctok")
    counter = claude.ClaudeCounter("4.8")
    tally = Tally(counter)
    for version in versions(moby[:300], changes):
        tally = tally.of(version)
        assert tally.total == counter.count_part(version, continues=False)


def test_places_agree_with_the_tokenizer(catalog, moby):
    text, tokenizer = moby[:50_000], catalog.load("gpt2")
    starts = tokenizer.tokenize(text).starts
    tally = Tally(TokenizerCounter(tokenizer)).of(text)
    offsets = list(range(0, len(text), 997))
    assert tally.tokens_before(offsets) == starts.searchsorted(offsets).tolist()
    assert [tally.start_of_token(number) for number in (0, 5000, len(starts))] == [0, starts[5000], None]


def test_an_edit_to_a_book_recounts_a_few_pages(catalog, moby):
    counted = []

    class Watched(TokenizerCounter):
        def count_part(self, part, *, continues):
            counted.append(len(part))
            return super().count_part(part, continues=continues)

    tally = Tally(Watched(catalog.load("gpt2"))).of(moby)
    counted.clear()
    tally.of(moby[:600_000] + "Ahoy! " + moby[600_000:])
    assert 0 < sum(counted) < 20_000
