import datetime
from decimal import Decimal

import pytest

from tessera.pricing.money import Currency, charge
from tessera.pricing.prices import Rate
from tessera.pricing.table_format import bundled_price_table
from tessera.quoting import counting
from tessera.tokenizing.bundled import BUNDLED


def test_a_tier_is_a_cliff():
    rate = Rate(((0, Decimal(1)), (200_000, Decimal(2))))
    assert [charge(tokens, rate.at(tokens)) for tokens in (200_000, 250_000)] == [
        Decimal("0.2"),
        Decimal("0.5"),
    ]


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        ("0", "$0.00"),
        ("0.0000025", "$0.0000025"),
        ("0.0412", "$0.041"),
        ("0.325", "$0.33"),
        ("1234.5", "$1,234.50"),
    ],
)
def test_a_small_cost_never_reads_as_nothing(amount, text):
    assert Currency().format(Decimal(amount)) == text


def test_the_table_covers_the_makers_and_only_published_tokenizers_are_exact():
    models = bundled_price_table().models.values()
    assert {"OpenAI", "Anthropic", "Google", "Mistral", "DeepSeek", "Groq"} <= {
        model.provider for model in models
    }
    for model in models:
        assert model.tokenizer in BUNDLED
        if any(family in model.name for family in ("claude", "gemini", "gpt-6", "deepseek", "llama")):
            assert counting.method_for(model).accuracy != "exact"


def test_a_price_changes_on_its_date():
    days = (datetime.date(2026, 12, 31), datetime.date(2027, 1, 1))
    before, after = (
        bundled_price_table(today=day).model("gemini-3.6-flash").rates.input.at(0) for day in days
    )
    assert after == 2 * before


def test_without_ctok_the_stand_in_says_that_it_runs_low(monkeypatch):
    monkeypatch.setattr(counting, "claude_available", lambda: False)
    method = counting.method_for(bundled_price_table().model("claude-opus-5"))
    assert method[:2] == ("o200k_base", "stand-in") and "runs low" in method.explanation


def test_a_column_of_sums_lines_up_and_rounds_none_to_nothing():
    sums = [Decimal(text) for text in ("0.0042", "0.25", "0.00001", "0", "0.006")]
    assert Currency().format_column(sums) == ["$0.004", "$0.250", "<$0.001", "$0.000", "$0.006"]
