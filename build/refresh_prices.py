"""Rebuild resources/prices.json from genai-prices, with output limits from litellm's table.

Run it after `pip install --upgrade genai-prices`: the table is dated today.
"""

import datetime
import importlib.metadata
import json
import re
from types import SimpleNamespace
from typing import Any

from genai_prices.data import providers

from _downloads import RESOURCES, pypi_package

_LITELLM = "litellm==1.114.2"
_MAKERS = {
    "openai": "OpenAI",
    "anthropic": "Anthropic",
    "google": "Google",
    "mistral": "Mistral",
    "deepseek": "DeepSeek",
}
_HOSTS = {"groq": "Groq", "together": "Together AI", "fireworks": "Fireworks", "cerebras": "Cerebras"}
_PROVIDERS = _MAKERS | _HOSTS
_LITELLM_PREFIX = {
    "google": "gemini",
    "together": "together_ai",
    "fireworks": "fireworks_ai/accounts/fireworks/models",
}
_NOT_FOR_PROSE = re.compile(
    "audio|image|tts|transcribe|realtime|live|embed|ocr|whisper|vision|guard|search|computer|voxtral|orpheus"
    "|banana|omni|robotics|babbage|davinci|decision|healthcare|-law|cyber|rosalind|^ft:|:free|-us$|-flex$|fast$"
)
_RETIRED = re.compile(
    r"^(claude-(2|v1|3)|gemini-(1\.|pro|flash-1)|gpt-3.5-turbo-|gpt-4-32k|o1-(mini|preview))"
)
# Only a tokenizer that the maker publishes for that very model counts as exact. First match wins.
_TOKENIZERS = [
    (r"gpt-oss", "o200k_harmony", "exact"),
    (r"^(gpt-5|gpt-4o|gpt-4\.[15]|chatgpt-4o|o1|o3|o4-mini)", "o200k_base", "exact"),
    (r"^(gpt-4|gpt-3\.5)", "cl100k_base", "exact"),
    (r"qwen-?3-\d", "qwen3", "exact"),
    (r"qwen", "qwen3", "stand-in"),
    (r"^(mistral-nemo|pixtral-12b)$", "mistral-tekken", "exact"),
    (r"^mixtral-8x22b", "mistral-v3", "exact"),
    (r"mixtral|mistral-7b", "mistral-v3", "stand-in"),
    (r"stral|pixtral", "mistral-tekken", "stand-in"),
    (r"llama-?v?3", "cl100k_base", "stand-in"),
    (r"", "o200k_base", "stand-in"),
]
_RATES = {
    "input": "input_mtok",
    "output": "output_mtok",
    "cached": "cache_read_mtok",
    "cache_write": "cache_write_mtok",
}


def _rates(prices: Any) -> dict[str, list[list[Any]]]:
    """Each rate as a list of [applies above this many input tokens, dollars a million]."""
    rates = {}
    for key, field in _RATES.items():
        price = getattr(prices, field, None)
        if price is None:
            continue
        if hasattr(price, "tiers"):
            higher_tiers = [[tier.start, str(tier.price)] for tier in price.tiers]
            rates[key] = [[0, str(price.base)], *higher_tiers]
        else:
            rates[key] = [[0, str(price)]]
    return rates


def _base_input_price(rates: dict[str, Any]) -> float:
    _, dollars = rates["input"][0]
    return float(dollars)


def _start_of(constraint: Any, latest: str) -> str:
    """The date that a price starts on, or "". A price for certain hours belongs to the latest period."""
    if hasattr(constraint, "start_time"):
        return latest
    return str(getattr(constraint, "start_date", ""))


def _rates_by_start(options: list[Any]) -> dict[str, dict[str, Any]]:
    """Rates by the date that they start on. Of prices that vary by the hour, the highest."""
    by_start: dict[str, dict[str, Any]] = {}
    for option in options:
        rates = _rates(option.prices)
        if "input" not in rates or "output" not in rates:
            continue
        start = _start_of(option.constraint, latest=max(by_start, default=""))
        rival = by_start.get(start, rates)
        by_start[start] = max(rates, rival, key=_base_input_price)
    return by_start


def _schedule(options: list[Any], today: datetime.date) -> list[dict[str, Any]]:
    """Today's rates and each later change."""
    by_start = _rates_by_start(options)
    current = max((start for start in by_start if start <= str(today)), default="")
    periods = []
    for start, rates in sorted(by_start.items()):
        if start == current:
            periods.append(rates)
        elif start > current:
            periods.append({"from": start, **rates})
    return periods


def _price_options(model: Any) -> list[Any]:
    """A model's prices, each with the constraint under which it applies."""
    if isinstance(model.prices, list):
        return model.prices
    return [SimpleNamespace(constraint=None, prices=model.prices)]


def _claude_generation(model_id: str) -> str:
    numbers = tuple(int(number) for number in re.findall(r"\d+", model_id))
    if numbers >= (4, 8):
        return "4.8"
    if numbers >= (4, 7):
        return "4.7"
    return "3.0"


def _is_left_out(provider: str, model: Any, name: str) -> bool:
    resold = provider == "google" and not name.startswith(("gemini", "gemma"))
    return bool(model.deprecated or resold or _NOT_FOR_PROSE.search(name) or _RETIRED.search(name))


def _limits_of(provider: str, model: Any, limits: dict[str, Any]) -> dict[str, Any]:
    """A model's row in litellm's table, where a maker's own models can also be without a prefix."""
    prefix = _LITELLM_PREFIX.get(provider, provider)
    known: dict[str, Any] = limits.get(f"{prefix}/{model.id}") or {}
    if not known and provider in _MAKERS:
        known = limits.get(model.id, {})
    return known


def _tokenizer_and_accuracy(name: str) -> tuple[str, str]:
    return next((tokenizer, accuracy) for rule, tokenizer, accuracy in _TOKENIZERS if re.search(rule, name))


def _entry(provider: str, model: Any, limits: dict[str, Any], today: datetime.date) -> dict[str, Any] | None:
    """A model's row in prices.json. None for one that is left out, or of which too little is known."""
    name = model.id.rsplit("/", 1)[-1].lower()
    if _is_left_out(provider, model, name):
        return None
    known = _limits_of(provider, model, limits)
    context = model.context_window or known.get("max_input_tokens")
    prices = _schedule(_price_options(model), today)
    if not context or not prices:
        return None
    tokenizer, accuracy = _tokenizer_and_accuracy(name)
    batch = [variant for variant in model.price_variants or [] if variant.when == {"processing": "batch"}]
    entry = {
        "name": name if provider in _MAKERS else f"{provider}/{name}",
        "provider": _PROVIDERS[provider],
        "context": context,
        "max_input": known.get("max_input_tokens") if provider == "openai" else None,
        "max_output": known.get("max_output_tokens"),
        "tokenizer": tokenizer,
        "accuracy": accuracy,
        "claude": _claude_generation(name) if provider == "anthropic" else None,
        "prices": prices,
        "batch_prices": _schedule(batch, today),
    }
    return {key: value for key, value in entry.items() if value}


def main() -> None:
    table = pypi_package(_LITELLM) / "litellm" / "model_prices_and_context_window_backup.json"
    limits = json.loads(table.read_bytes())
    today = datetime.date.today()
    by_id = {provider.id: provider for provider in providers}
    entries = [_entry(name, model, limits, today) for name in _PROVIDERS for model in by_id[name].models]
    rows = ",\n".join(json.dumps(entry) for entry in entries if entry)
    source = f"genai-prices {importlib.metadata.version('genai-prices')}, {_LITELLM.replace('==', ' ')}"
    (RESOURCES / "prices.json").write_text(
        f'{{"version": 1, "date": "{today}", "source": "{source}", "models": [\n{rows}\n]}}\n'
    )


if __name__ == "__main__":
    main()
