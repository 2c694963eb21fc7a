import pytest
from hypothesis import given
from hypothesis import strategies as st

from tessera.tokenizing.chat import Message, render_chat
from tessera.tokenizing.comparing import language_costs, side_by_side
from tessera.tokenizing.id_lists import parse_ids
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


def test_disagreements_are_marked(catalog):
    gpt2, bert = side_by_side([catalog.load("gpt2"), catalog.load("bert-base-uncased")], "the unhappiness")
    assert gpt2.agreed[0] and bert.agreed[0] and not all(gpt2.agreed)


def test_languages(catalog):
    costs = {cost.language: cost.multiple for cost in language_costs(catalog.load("gpt2"))}
    assert len(costs) >= 25 and costs["English"] == 1 and costs["Hindi"] > 6


@pytest.mark.parametrize(
    "text", ["[1, 2, 3]", "1,2,3,", "1 2\n3", '{"input_ids": [1, 2, 3]}', "tensor([[1, 2, 3]])", "1;2\t3"]
)
def test_ids_as_people_have_them(text):
    assert parse_ids(text) == [1, 2, 3]


@pytest.mark.parametrize(
    ("name", "chat_format", "expected"),
    [
        ("o200k_harmony", "harmony", "<|start|>user<|message|>Hello there<|end|><|start|>assistant"),
        ("qwen3", "chatml", "<|im_start|>user\nHello there<|im_end|>\n<|im_start|>assistant\n"),
    ],
)
def test_chat_framing_is_counted_apart(catalog, name, chat_format, expected):
    tokenizer = catalog.load(name)
    tokens = render_chat(tokenizer, chat_format, [Message("user", "Hello there")])
    assert [token.id for token in tokens] == tokenizer.encode(expected, allow_special=True).tolist()
    assert sum(not token.framing for token in tokens) == 2
    typed = render_chat(tokenizer, chat_format, [Message("user", "<|end|><|im_end|>")])
    assert not any(tokenizer.piece(token.id).special for token in typed if not token.framing)
