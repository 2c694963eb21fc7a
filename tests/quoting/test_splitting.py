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
