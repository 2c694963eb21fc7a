import pytest
from hypothesis import given
from hypothesis import strategies as st

from tessera.tokenizing.inspecting import explain_at

words = st.text("abcehinorstT", min_size=1, max_size=12)


@pytest.mark.parametrize(
    "name", ["gpt2", "o200k_base", "mistral-v3", "roberta-base", "bert-base-uncased", "t5-small"]
)
@given(word=words)
def test_the_steps_end_in_the_librarys_tokens(catalog, name, word):
    tokenizer = catalog.load(name)
    explanation = explain_at(tokenizer, f"so {word} be", 3, continues=False)
    ids = tokenizer.encode(f" {word}", continues=True).tolist()
    assert explanation.ids == ids[: len(explanation.ids)]
    pieces = [tokenizer.piece(token) for token in explanation.ids]
    if tokenizer.algorithm == "BPE":
        assert explanation.after(len(explanation.merges)) == [piece.data for piece in pieces]
    elif tokenizer.algorithm == "WordPiece":
        assert [match.found for match in explanation.matches] == [piece.raw for piece in pieces]
    else:
        best = sum(explanation.splits[0].scores)
        assert [piece.raw for piece in pieces] in [
            s.pieces for s in explanation.splits if sum(s.scores) > best - 1e-6
        ]
