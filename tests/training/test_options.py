import pytest
from msgspec.structs import replace

from histories import trained
from tessera.errors import TesseraError
from tessera.training.options import Algorithm, Options, Units


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("algorithm", "BPE"),
        ("algorithm", "bpe"),
        ("algorithm", Units.BYTES),
        ("units", "bytes"),
        ("split", None),
    ],
)
def test_options_hold_only_enum_members(field, value):
    with pytest.raises(TypeError, match=f"is not a member of {field.title()}"):
        Options(**{field: value})


def test_a_history_holds_only_a_real_stop_reason():
    history = trained("ok ok")
    with pytest.raises(TypeError, match="is not a member of StopReason"):
        replace(history, stop_reason="size_reached")
    with pytest.raises(AttributeError):
        history.stop_reason = "size_reached"


def test_the_unknown_entry_and_special_tokens_count_towards_the_size():
    options = Options(Algorithm.WORDPIECE, vocab_size=20, special_tokens=("<|end|>",))
    assert options.entries_to_learn(10) == 8
    with pytest.raises(TesseraError, match="need 21"):
        options.entries_to_learn(19)
