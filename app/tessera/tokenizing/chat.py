"""A conversation as a model receives it."""

from enum import StrEnum
from typing import NamedTuple

from tessera.language import tr
from tessera.tokenizing.protocol import Tokenizer


class ChatRole(StrEnum):
    """Who speaks. The value is what the model reads, except that harmony calls SYSTEM the developer."""

    SYSTEM = "system"
    USER = "user"
    ASSISTANT = "assistant"

    @property
    def label(self) -> str:
        match self:
            case ChatRole.SYSTEM:
                return tr("System")
            case ChatRole.USER:
                return tr("User")
            case ChatRole.ASSISTANT:
                return tr("Assistant")


class ChatFormat(StrEnum):
    HARMONY = "harmony"
    CHATML = "chatml"

    @property
    def label(self) -> str:
        return tr("harmony (gpt-oss)") if self is ChatFormat.HARMONY else tr("ChatML (qwen3)")

    @property
    def tokenizer_name(self) -> str:
        """The bundled tokenizer that has this format's markers."""
        return "o200k_harmony" if self is ChatFormat.HARMONY else "qwen3"


class Message(NamedTuple):
    role: ChatRole
    text: str


class ChatToken(NamedTuple):
    id: int
    # It is a marker, a role or a standard text, not part of what someone said.
    framing: bool
    # The number of its message, from 0. Harmony's standard system message goes with the first.
    message: int


class _Frame(NamedTuple):
    """What surrounds a message's text. The header is ordinary text, and the rest has markers."""

    opening: str
    header: str
    closing: str


_REPLY_OPENINGS = {ChatFormat.HARMONY: "<|start|>assistant", ChatFormat.CHATML: "<|im_start|>assistant\n"}
# As OpenAI's library writes it by default. The model reads it, so it is never translated.
_HARMONY_SYSTEM_MESSAGE = (
    "<|start|>system<|message|>You are ChatGPT, a large language model trained by OpenAI.\n"
    "Knowledge cutoff: 2024-06\n\n"
    "Reasoning: medium\n\n"
    "# Valid channels: analysis, commentary, final. Channel must be included for every message.<|end|>"
)


def render_chat(tokenizer: Tokenizer, chat_format: ChatFormat, messages: list[Message]) -> list[ChatToken]:
    """The tokens of the messages, and of the opening of the reply. A marker typed in a message stays text."""
    rendered: list[ChatToken] = []
    if has_standard_message(chat_format, messages):
        rendered += _framing(tokenizer, _HARMONY_SYSTEM_MESSAGE, message=0)
    for number, message in enumerate(messages):
        frame = _frame_of(message.role, chat_format)
        rendered += _framing(tokenizer, frame.opening, number)
        rendered += _body(tokenizer, frame.header, message.text, number)
        rendered += _framing(tokenizer, frame.closing, number)
    return rendered + _framing(tokenizer, _REPLY_OPENINGS[chat_format], len(messages))


def has_standard_message(chat_format: ChatFormat, messages: list[Message]) -> bool:
    """Whether harmony's own system message comes first, as it must before any instructions."""
    return chat_format is ChatFormat.HARMONY and any(each.role is ChatRole.SYSTEM for each in messages)


def count_framing(tokens: list[ChatToken]) -> int:
    return sum(1 for token in tokens if token.framing)


def messages_fallen_out(tokens: list[ChatToken], window: int) -> int:
    """How many of the oldest messages must go for the rest to fit in `window` tokens.

    A message that loses one token goes whole. A window of 0 has no limit.
    """
    excess = len(tokens) - window
    if not window or excess <= 0:
        return 0
    last_to_go = tokens[excess - 1]
    return last_to_go.message + 1


def next_speaker(messages: list[Message]) -> ChatRole:
    if messages and messages[-1].role is ChatRole.USER:
        return ChatRole.ASSISTANT
    return ChatRole.USER


def _frame_of(role: ChatRole, chat_format: ChatFormat) -> _Frame:
    if chat_format is ChatFormat.CHATML:
        return _Frame(opening="<|im_start|>", header=f"{role}\n", closing="<|im_end|>\n")
    if role is ChatRole.SYSTEM:
        return _Frame(opening="<|start|>developer<|message|>", header="# Instructions\n\n", closing="<|end|>")
    channel = "<|channel|>final" if role is ChatRole.ASSISTANT else ""
    return _Frame(opening=f"<|start|>{role}{channel}<|message|>", header="", closing="<|end|>")


def _framing(tokenizer: Tokenizer, text: str, message: int) -> list[ChatToken]:
    ids = tokenizer.encode(text, allow_special=True).tolist()
    return [ChatToken(token_id, framing=True, message=message) for token_id in ids]


def _body(tokenizer: Tokenizer, header: str, text: str, message: int) -> list[ChatToken]:
    # No marker parts a header from its text, so a token can reach across.
    tokens = tokenizer.tokenize(header + text)
    return [
        ChatToken(token_id, framing=end <= len(header), message=message)
        for token_id, end in zip(tokens.ids.tolist(), tokens.ends.tolist(), strict=True)
    ]
