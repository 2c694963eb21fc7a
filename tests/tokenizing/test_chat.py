import pytest

from tessera.tokenizing.chat import Message, render_chat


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
