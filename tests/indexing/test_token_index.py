from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from references import wordy_text
from tessera.indexing import token_index
from tessera.indexing.folds import FOLD, unfold, utf16_length
from tessera.indexing.token_index import TokenIndex
from tessera.tokenizing.bundled import BUNDLED
from tessera.tokenizing.words import count_words

edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), wordy_text | st.just(FOLD)), max_size=8)


@pytest.mark.parametrize("name", BUNDLED)
@given(text=wordy_text, edits=edits, special=st.booleans())
def test_after_any_edits_the_index_equals_a_fresh_encode(catalog, name, text, edits, special):
    tokenizer = catalog.load(name)
    # Tiny segments put a cut near every edit, and send some edits down the background path.
    with mock.patch.multiple(
        token_index, _BULK_SEGMENT=9, _EDITED_SEGMENT=4, _SMALLEST_SEGMENT=2, _IMMEDIATE=80
    ):
        index = TokenIndex(tokenizer, text, allow_special=special)
        for where, removed, inserted in edits:
            start = int(where * len(text))
            index.replace(utf16_length(text[:start]), utf16_length(text[: start + removed]), inserted)
            text = text[:start] + inserted + text[start + removed :]
        index.finish()
        counted = unfold(text)
        assert index.ids().tolist() == tokenizer.encode(counted, allow_special=special).tolist()
        assert index.numbered(0, index.total).ids.tolist() == index.ids().tolist()
    assert (index.snapshot()(), index.length) == (text, utf16_length(text))
    assert (index.words, index.characters) == (count_words(counted), len(counted))


@pytest.mark.parametrize("name", BUNDLED)
def test_a_long_text_matches_too(catalog, moby, name):
    index = TokenIndex(catalog.load(name), moby[:60_000])
    assert not index.complete
    index.finish()
    assert index.ids().tolist() == catalog.load(name).encode(moby[:60_000]).tolist()


def test_an_edit_encodes_only_its_neighbourhood(catalog, moby):
    spy = mock.Mock(wraps=catalog.load("gpt2"), cuts=catalog.load("gpt2").cuts)
    index = TokenIndex(spy, moby)
    index.finish()
    spy.reset_mock()
    start, end = index.replace(600_000, 600_000, "x")
    assert sum(len(call.args[0]) for call in spy.method_calls) < 10_000
    assert index.complete and start <= 600_000 < end < start + 50


def test_ranges_are_utf16_and_can_share_a_character(catalog):
    span = TokenIndex(catalog.load("gpt2"), "a 🦒 b").between(0, 6)
    assert list(zip(span.starts, span.ends, strict=True)) == [(0, 1), (1, 4), (2, 4), (2, 4), (4, 6)]


def test_ranges_skip_folds(catalog):
    span = TokenIndex(catalog.load("gpt2"), f"the{FOLD} ca{FOLD}t").between(0, 11)
    assert list(zip(span.starts, span.ends, strict=True)) == [(0, 3), (5, 11)]


@pytest.mark.parametrize("text", ["我爱猫。", "ฉันรักแมว"])
def test_no_ratio_for_unspaced_scripts(catalog, text):
    assert TokenIndex(catalog.load("gpt2"), text).per_word(100) is None
