"""A conversation as a model receives it."""

from typing import NamedTuple

from tessera.tokenizing.protocol import Tokenizer

# chat format: the tokenizer that has its markers
CHAT_FORMATS = {"harmony": "o200k_harmony", "chatml": "qwen3"}


class Message(NamedTuple):
    role: str
    text: str


class ChatToken(NamedTuple):
    id: int
    framing: bool
    message: int


def render_chat(tokenizer: Tokenizer, chat_format: str, messages: list[Message]) -> list[ChatToken]:
    """Ends with the opening of the assistant's reply. A marker typed in a message stays text."""
    rendered: list[ChatToken] = []
    for number, (role, text) in enumerate(messages):
        if chat_format == "harmony":
            channel = "<|channel|>final" * (role == "assistant")
            opening, header, closing = f"<|start|>{role}{channel}<|message|>", "", "<|end|>"
        else:
            opening, header, closing = "<|im_start|>", f"{role}\n", "<|im_end|>\n"
        # No marker parts ChatML's header from its text, so a token can reach across.
        body = tokenizer.tokenize(header + text)
        rendered += _framing(tokenizer, opening, number)
        rendered += [
            ChatToken(int(token), bool(end <= len(header)), number)
            for token, end in zip(body.ids, body.ends, strict=True)
        ]
        rendered += _framing(tokenizer, closing, number)
    reply = "<|start|>assistant" if chat_format == "harmony" else "<|im_start|>assistant\n"
    return rendered + _framing(tokenizer, reply, len(messages))


def _framing(tokenizer: Tokenizer, text: str, message: int) -> list[ChatToken]:
    return [ChatToken(token, True, message) for token in tokenizer.encode(text, allow_special=True).tolist()]
