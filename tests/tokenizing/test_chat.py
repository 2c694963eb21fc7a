import pytest

from tessera.tokenizing.chat import (
    ChatFormat,
    ChatRole,
    Message,
    messages_fallen_out,
    next_speaker,
    render_chat,
)


@pytest.mark.parametrize(
    ("name", "chat_format", "expected"),
    [
        ("o200k_harmony", ChatFormat.HARMONY, "<|start|>user<|message|>Hello there<|end|><|start|>assistant"),
        ("qwen3", ChatFormat.CHATML, "<|im_start|>user\nHello there<|im_end|>\n<|im_start|>assistant\n"),
    ],
)
def test_chat_framing_is_counted_apart(catalog, name, chat_format, expected):
    tokenizer = catalog.load(name)
    tokens = render_chat(tokenizer, chat_format, [Message(ChatRole.USER, "Hello there")])
    assert [token.id for token in tokens] == tokenizer.encode(expected, allow_special=True).tolist()
    assert sum(not token.framing for token in tokens) == 2
    typed = render_chat(tokenizer, chat_format, [Message(ChatRole.USER, "<|end|><|im_end|>")])
    assert not any(tokenizer.piece(token.id).special for token in typed if not token.framing)


@pytest.mark.parametrize(("window", "fallen"), [(0, 0), (99, 0), (19, 0), (18, 1), (14, 1), (13, 2), (2, 3)])
def test_a_message_that_loses_a_token_falls_out_whole(catalog, window, fallen):
    roles = [ChatRole.USER, ChatRole.ASSISTANT, ChatRole.USER]
    messages = [Message(role, "Hello") for role in roles]
    tokens = render_chat(catalog.load("o200k_harmony"), ChatFormat.HARMONY, messages)
    assert [token.message for token in tokens] == [0] * 5 + [1] * 7 + [2] * 5 + [3] * 2
    assert messages_fallen_out(tokens, window) == fallen


def test_only_the_user_is_answered():
    assert next_speaker([]) is ChatRole.USER
    assert next_speaker([Message(ChatRole.SYSTEM, "")]) is ChatRole.USER
    assert next_speaker([Message(ChatRole.USER, "")]) is ChatRole.ASSISTANT
