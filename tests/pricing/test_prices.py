import datetime
import re
from decimal import Decimal

import pytest

from tessera.pricing import methods
from tessera.pricing.prices import Rate
from tessera.pricing.table_format import bundled_price_table
from tessera.storage.samples import declarations
from tessera.tokenizing.bundled import BUNDLED
from tessera.tokenizing.claude import ClaudeCounter
from tessera.tokenizing.counters import count


def test_a_tier_is_a_cliff():
    rate = Rate(((0, Decimal(1)), (200_000, Decimal(2))))
    assert [rate.at(tokens) for tokens in (0, 200_000, 200_001)] == [1, 1, 2]


def test_the_table_covers_the_makers_and_only_published_tokenizers_are_exact():
    models = bundled_price_table().models.values()
    assert {"OpenAI", "Anthropic", "Google", "Mistral", "DeepSeek", "Groq"} <= {
        model.provider for model in models
    }
    for model in models:
        assert model.tokenizer in BUNDLED
        if any(family in model.name for family in ("claude", "gemini", "gpt-6", "deepseek", "llama")):
            assert methods.method_for(model).accuracy != "exact"


def test_a_price_changes_on_its_date():
    days = (datetime.date(2026, 12, 31), datetime.date(2027, 1, 1))
    before, after = (
        bundled_price_table(today=day).model("gemini-3.6-flash").rates.input.at(0) for day in days
    )
    assert after == 2 * before


def test_without_ctok_the_stand_in_says_that_it_runs_low(monkeypatch):
    monkeypatch.setattr(methods, "claude_available", lambda: False)
    method = methods.method_for(bundled_price_table().model("claude-opus-5"))
    assert (method.name, method.accuracy) == ("o200k_base", "stand-in") and "runs low" in method.explanation


def test_a_model_is_retired_from_its_date():
    day = datetime.date(2027, 1, 14)
    before = bundled_price_table(day - datetime.timedelta(1)).model("gpt-4o")
    after = bundled_price_table(day).model("gpt-4o")
    assert (before.retired, before.retires, after.retired, after.retires) == (None, day, day, None)


@pytest.mark.parametrize("name", ["claude-sonnet-4-6", "claude-sonnet-5-5"])
def test_the_note_on_how_high_claude_runs_agrees_with_ctok(name, catalog, monkeypatch):
    pytest.importorskip("ctok")
    model = bundled_price_table().model(name)
    monkeypatch.setattr(methods, "claude_available", lambda: False)
    said = re.findall(r"([\d.]+) times (?:as high )?in (\w+)", methods.method_for(model).explanation)
    assert len(said) == 3
    for ratio, language in said:
        text = declarations()[language]
        measured = count(ClaudeCounter(model.claude), [text]) / len(catalog.load("o200k_base").encode(text))
        assert measured == pytest.approx(float(ratio), abs=0.06)
