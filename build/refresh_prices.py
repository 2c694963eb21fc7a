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
    """Each rate is a list of [applies above this many input tokens, dollars a million]."""
    rates = {}
    for key, field in _RATES.items():
        price = getattr(prices, field, None)
        if hasattr(price, "tiers") and price is not None:
            rates[key] = [[0, str(price.base)], *([tier.start, str(tier.price)] for tier in price.tiers)]
        elif price is not None:
            rates[key] = [[0, str(price)]]
    return rates


def _schedule(options: list[Any], today: datetime.date) -> list[dict[str, Any]]:
    """Today's rates and each later change. Of prices that vary by the hour, the highest is kept."""
    by_start: dict[str, dict[str, Any]] = {}
    for option in options:
        hourly = hasattr(option.constraint, "start_time")
        start = max(by_start, default="") if hourly else str(getattr(option.constraint, "start_date", ""))
        rates = _rates(option.prices)
        if "input" in rates and "output" in rates:
            rivals = [rates, by_start.get(start, rates)]
            by_start[start] = max(rivals, key=lambda rival: float(rival["input"][0][1]))
    current = max((start for start in by_start if start <= str(today)), default="")
    return [
        {**({"from": start} if start > current else {}), **rates}
        for start, rates in sorted(by_start.items())
        if start >= current
    ]


def _claude_generation(model_id: str) -> str:
    numbers = tuple(int(number) for number in re.findall(r"\d+", model_id))
    return "4.8" if numbers >= (4, 8) else "4.7" if numbers >= (4, 7) else "3.0"


def _entry(provider: str, model: Any, limits: dict[str, Any], today: datetime.date) -> dict[str, Any] | None:
    short = model.id.rsplit("/", 1)[-1].lower()
    resold = provider == "google" and not short.startswith(("gemini", "gemma"))
    if model.deprecated or resold or _NOT_FOR_PROSE.search(short) or _RETIRED.search(short):
        return None
    known = limits.get(f"{_LITELLM_PREFIX.get(provider, provider)}/{model.id}") or {}
    if provider in _MAKERS:
        known = known or limits.get(model.id, {})
    context = model.context_window or known.get("max_input_tokens")
    options = (
        model.prices
        if isinstance(model.prices, list)
        else [SimpleNamespace(constraint=None, prices=model.prices)]
    )
    prices = _schedule(options, today)
    if not context or not prices:
        return None
    tokenizer, accuracy = next((name, label) for rule, name, label in _TOKENIZERS if re.search(rule, short))
    batch = [variant for variant in model.price_variants or [] if variant.when == {"processing": "batch"}]
    entry = {
        "name": short if provider in _MAKERS else f"{provider}/{short}",
        "provider": (_MAKERS | _HOSTS)[provider],
        "context": context,
        "max_input": known.get("max_input_tokens") if provider == "openai" else None,
        "max_output": known.get("max_output_tokens"),
        "tokenizer": tokenizer,
        "accuracy": accuracy,
        "claude": _claude_generation(short) if provider == "anthropic" else None,
        "prices": prices,
        "batch_prices": _schedule(batch, today),
    }
    return {key: value for key, value in entry.items() if value}


def main() -> None:
    table = pypi_package(_LITELLM) / "litellm" / "model_prices_and_context_window_backup.json"
    limits = json.loads(table.read_bytes())
    today = datetime.date.today()
    by_id = {provider.id: provider for provider in providers}
    entries = [
        _entry(name, model, limits, today) for name in _MAKERS | _HOSTS for model in by_id[name].models
    ]
    rows = ",\n".join(json.dumps(entry) for entry in entries if entry)
    source = f"genai-prices {importlib.metadata.version('genai-prices')}, {_LITELLM.replace('==', ' ')}"
    (RESOURCES / "prices.json").write_text(
        f'{{"version": 1, "date": "{today}", "source": "{source}", "models": [\n{rows}\n]}}\n'
    )


if __name__ == "__main__":
    main()
