"""Conversations in harmony, against OpenAI's own library."""

import openai_harmony as harmony
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from references import vocabulary_file, wordy_text
from tessera.tokenizing.chat import ChatFormat, ChatRole, Message, render_chat

conversations = st.lists(st.builds(Message, st.sampled_from(ChatRole), wordy_text), max_size=5)


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    """The library, reading the bundled vocabulary. Without that variable it would download one."""
    folder = tmp_path_factory.mktemp("harmony")
    (folder / "o200k_base.tiktoken").write_bytes(vocabulary_file("o200k_base.tiktoken"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TIKTOKEN_ENCODINGS_BASE", str(folder))
        return harmony.load_harmony_encoding(harmony.HarmonyEncodingName.HARMONY_GPT_OSS)


def as_harmony(message):
    build = harmony.Message.from_role_and_content
    match message.role:
        case ChatRole.SYSTEM:
            return build(harmony.Role.DEVELOPER, harmony.DeveloperContent(instructions=message.text))
        case ChatRole.USER:
            return build(harmony.Role.USER, message.text)
        case ChatRole.ASSISTANT:
            return build(harmony.Role.ASSISTANT, message.text).with_channel("final")


@given(messages=conversations)
@example(messages=[Message(ChatRole.SYSTEM, "\nBe brief.<|end|>"), Message(ChatRole.USER, "Hello there")])
def test_a_conversation_has_the_ids_that_openai_gives_it(catalog, reference, messages):
    theirs = [as_harmony(message) for message in messages]
    if any(message.role is ChatRole.SYSTEM for message in messages):
        theirs.insert(0, harmony.Message.from_role_and_content(harmony.Role.SYSTEM, harmony.SystemContent()))
    conversation = harmony.Conversation.from_messages(theirs)
    expected = reference.render_conversation_for_completion(conversation, harmony.Role.ASSISTANT)
    tokens = render_chat(catalog.load("o200k_harmony"), ChatFormat.HARMONY, messages)
    assert [token.id for token in tokens] == expected


@pytest.mark.parametrize("chat_format", ChatFormat)
def test_only_the_instructions_themselves_count_as_text(catalog, chat_format):
    tokenizer = catalog.load(chat_format.tokenizer_name)
    tokens = render_chat(tokenizer, chat_format, [Message(ChatRole.SYSTEM, "Be brief.")])
    assert tokenizer.decode(token.id for token in tokens if not token.framing) == "Be brief."
