import json
from pathlib import Path

import pytest

RELEASED_NAMES = (Path(__file__).parents[1] / "pricing" / "released_names.txt").read_text().split()
RELEASED_KEYS = [
    "name",
    "provider",
    "tokenizer",
    "accuracy",
    "context_window",
    "max_output_tokens",
    "input_usd_per_million",
    "output_usd_per_million",
    "prices_date",
]


@pytest.fixture
def models(tessera):
    return {model["name"]: model for model in json.loads(tessera("models", "--json")[1])}


@pytest.fixture
def cost(tessera, tmp_path):
    (tmp_path / "a.txt").write_text("Call me Ishmael. " * 50)

    def run(model, *options):
        return json.loads(tessera("cost", tmp_path / "a.txt", "--model", model, "--json", *options)[1])

    return run


def test_every_released_name_and_key_is_still_there(models):
    for name in RELEASED_NAMES:
        assert models[name].keys() >= set(RELEASED_KEYS)
        assert models[name]["context_window"] > 0


def test_models_have_titles_and_a_date_of_retirement_or_null(models):
    assert models["claude-sonnet-5-5"]["title"] == "Claude Sonnet 5.5"
    assert (models["gpt-4"]["retired"], models["claude-sonnet-5-5"]["retired"]) == ("2026-10-23", None)
    assert not any("/" in model["title"] for model in models.values())


def test_a_retired_model_still_prices_and_says_who_withdrew_it(cost):
    assert cost("gpt-4")["cost_usd"] > 0
    assert "Its maker retired this model on 2026-10-23." in cost("gpt-4")["notes"]
    assert "Fireworks stopped selling this model on 2026-08-27." in cost("fireworks/deepseek-v4-pro")["notes"]


def test_a_resellers_price_is_not_the_makers(models, tessera, tmp_path):
    assert (models["gpt-oss-120b"]["provider"], models["gpt-oss-120b"]["maker"]) == ("OpenRouter", "OpenAI")
    (tmp_path / "a.txt").write_text("Hello")
    assert "GPT-OSS 120B via OpenRouter" in tessera("cost", tmp_path / "a.txt", "--model", "gpt-oss-120b")[1]


def test_an_unknown_limit_is_null(cost, models):
    quote = cost("glm-4.7-flashx", "--reply-tokens", 10)
    assert (quote["fits"], quote["reply_fits"], models["glm-4.7-flashx"]["context_window"]) == (None,) * 3


def test_a_short_prompt_is_not_cached(cost):
    plain = cost("claude-haiku-4-5", "--passes", 100)
    assert cost("claude-haiku-4-5", "--passes", 100, "--cached")["cost_usd"] == plain["cost_usd"]


def test_an_unknown_minimum_for_caching_is_said_to_be_unknown(cost):
    def doubts(model, *options):
        return any("may not be cached" in note for note in cost(model, "--passes", 2, *options)["notes"])

    assert doubts("grok-4.7", "--cached")
    assert not doubts("grok-4.7") and not doubts("claude-haiku-4-5", "--cached")
    assert not doubts("grok-4.7", "--cached", "--instructions", "word " * 5000)
