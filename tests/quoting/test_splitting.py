import pytest
from hypothesis import given
from hypothesis import strategies as st

from references import wordy_text
from tessera.quoting.splitting import split_text
from tessera.tokenizing.counters import TokenizerCounter


@pytest.mark.parametrize("name", ["gpt2", "mistral-v3", "bert-base-uncased"])
@given(text=wordy_text, budget=st.integers(6, 40))
def test_parts_fit_and_join_back(catalog, name, text, budget):
    parts = split_text(text, budget, TokenizerCounter(catalog.load(name)))
    assert "".join(part.text for part in parts) == text
    assert all(len(catalog.load(name).encode(part.text)) == part.tokens <= budget for part in parts)


@pytest.mark.parametrize(
    "middle",
    ["Mrs. Hussey", "Dr. Bunger", "J. Ross", "the U.S. Navy", "“Why?” she asked", "Capt. Ahab", "vol. 2"],
)
def test_an_abbreviation_ends_no_sentence(catalog, middle):
    counter = TokenizerCounter(catalog.load("bytes"))
    first = "It was late in the day. "
    text = f"{first}We all went to see {middle} about the chowder and the beds."
    parts = split_text(text, len(text.encode()) - 10, counter)
    assert (parts[0].text, parts[0].ends_at) == (first, "sentence")


def test_a_name_is_not_parted_from_its_title(catalog):
    parts = split_text("we went to Mrs. Hussey", 18, TokenizerCounter(catalog.load("bytes")))
    assert [part.text for part in parts] == ["we went to ", "Mrs. Hussey"]
