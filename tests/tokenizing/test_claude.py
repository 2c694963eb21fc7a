import pytest
from hypothesis import given
from hypothesis import strategies as st

from tessera.storage.samples import passages
from tessera.tokenizing.claude import ClaudeCounter
from tessera.tokenizing.counters import count

ctok = pytest.importorskip("ctok", reason="ctok needs Python 3.12")
FRAMES = {"3.0": 7, "4.7": 11, "4.8": 6}
every_generation = pytest.mark.parametrize("generation", FRAMES)
FRAGMENTS = [
    *"aAzÉßİıΣςЯяאعकाि्人あア한1٣🦒 \n\t,.;!?\"“”«»()—–-'’\u0301\u200d\u00a0\u2029",
    "  ",
    "the",
    "NASA",
    "'s",
]
FRAGMENTS += [" The ", "人。", "あ。", "ll"]


def reference(text, generation):
    return ctok.token_count(text, generation) - FRAMES[generation]


@every_generation
def test_parts_add_up_to_ctoks_count(moby, generation):
    text = moby[:20_000] + "end. " + "".join(f"第{number}章人人生而自由。" for number in range(400))
    counter, chunks = ClaudeCounter(generation), [text[:9_000], text[9_000:]]
    parts = list(counter.parts(chunks))
    assert len(parts) > 10 and "".join(parts) == text
    assert count(counter, chunks) == reference(text, generation)


@every_generation
def test_every_language_gets_ctoks_count(generation):
    counter = ClaudeCounter(generation)
    for language, text in passages().items():
        assert count(counter, [text]) == reference(text, generation), language


@every_generation
@given(st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=40).map("".join))
def test_any_mixture_gets_ctoks_count(generation, text):
    assert count(ClaudeCounter(generation), [text]) == reference(text, generation)


def test_a_word_is_given_to_ctok_once(moby, monkeypatch):
    asked, real = [], ctok.token_count
    monkeypatch.setattr(ctok, "token_count", lambda text, version: asked.append(text) or real(text, version))
    counter = ClaudeCounter("4.8")
    count(counter, [moby[:20_000]])
    asked.clear()
    count(counter, [moby[:20_000].replace("Call me", "Call me Zorblat")])
    assert asked == ["Zorblat"]
