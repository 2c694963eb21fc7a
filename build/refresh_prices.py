"""Rebuild resources/prices.json from genai-prices, with what only litellm's table has.

That is output limits, retirement dates, the shortest start that is cached, and a few batch rates.
Run it after `pip install --upgrade genai-prices`: the table is dated today. Then read the new titles.
"""

import datetime
import importlib.metadata
import json
import re
from typing import Any, NamedTuple

from genai_prices.data import providers

from _downloads import RESOURCES, pypi_package
from _model_titles import maker_of, short_list, title_of
from _price_schedules import batch_schedule, usual_schedule

_LITELLM = "litellm==1.114.2"
_TABLE = RESOURCES / "prices.json"
_Row = dict[str, Any]


class _Seller(NamedTuple):
    title: str
    # What litellm puts before its models' names.
    prefix: str
    # A host's models have its name before theirs.
    is_host: bool = False
    # Its list also has long-withdrawn models, which show by having no limits in either source.
    lists_withdrawn: bool = True


# By genai-prices' name for each.
_SELLERS = {
    "openai": _Seller("OpenAI", "openai"),
    "anthropic": _Seller("Anthropic", "anthropic"),
    "google": _Seller("Google", "gemini"),
    "mistral": _Seller("Mistral", "mistral"),
    "deepseek": _Seller("DeepSeek", "deepseek"),
    "x-ai": _Seller("xAI", "xai", lists_withdrawn=False),
    "meta": _Seller("Meta", "meta", lists_withdrawn=False),
    "moonshotai": _Seller("Moonshot AI", "moonshot", lists_withdrawn=False),
    "zai": _Seller("Z.ai", "zai", lists_withdrawn=False),
    "minimax": _Seller("MiniMax", "minimax"),
    "cohere": _Seller("Cohere", "cohere_chat"),
    "groq": _Seller("Groq", "groq", is_host=True),
    "together": _Seller("Together AI", "together_ai", is_host=True),
    "fireworks": _Seller("Fireworks", "fireworks_ai/accounts/fireworks/models", is_host=True),
    "cerebras": _Seller("Cerebras", "cerebras", is_host=True),
}
# genai-prices lists these under their maker, with no comment. The first two have OpenRouter's prices to
# the last digit, and litellm knows of no price of DeepSeek's for the third.
_RESOLD = {
    "deepseek-v3.2": "OpenRouter",
    "deepseek-v3.2-exp": "OpenRouter",
    "deepseek-v3.1-terminus": "an unnamed seller",
}
_LITELLM_NAMES = {
    "codestral": "codestral-latest",
    "command-a": "command-a-03-2025",
    "command-r7b": "command-r7b-12-2024",
    "gpt-5.3": "gpt-5.3-chat-latest",
}
# litellm has these only as Amazon sells them, which says nothing of the maker's limits or dates.
_CACHES_LIKE = {
    "claude-opus-4-0": "anthropic.claude-opus-4-20250514-v1:0",
    "claude-opus-4-1": "anthropic.claude-opus-4-1-20250805-v1:0",
    "claude-sonnet-4-0": "anthropic.claude-sonnet-4-20250514-v1:0",
}
# One figure for all of OpenAI's models, which litellm keeps in its code and not in its table.
_OPENAI_MIN_CACHEABLE = 1024
_NOT_FOR_PROSE = re.compile(
    "audio|image|tts|transcribe|realtime|live|embed|ocr|whisper|vision|guard|search|computer|voxtral|orpheus"
    "|banana|omni|robotics|babbage|davinci|decision|healthcare|-law|cyber|rosalind|^ft:|:free|-us$|-flex$|fast$"
    "|voice|rerank|multi-agent"
)
_LONG_GONE = re.compile(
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


def _claude_generation(model_id: str) -> str:
    numbers = tuple(int(number) for number in re.findall(r"\d+", model_id))
    if numbers >= (4, 8):
        return "4.8"
    if numbers >= (4, 7):
        return "4.7"
    return "3.0"


def _is_left_out(seller: _Seller, model: Any, name: str) -> bool:
    of_another_maker = seller.title == "Google" and not name.startswith(("gemini", "gemma"))
    return bool(
        model.deprecated or of_another_maker or _NOT_FOR_PROSE.search(name) or _LONG_GONE.search(name)
    )


def _litellm_row(seller: _Seller, model: Any, litellm: dict[str, _Row]) -> _Row:
    """A maker's own models can also be there without a prefix."""
    name = _LITELLM_NAMES.get(model.id, model.id).lower()
    row = litellm.get(f"{seller.prefix}/{name}", {})
    if not row and not seller.is_host:
        row = litellm.get(name, {})
    return row


def _whose_price(seller: _Seller, model: Any) -> str:
    if (model.price_comments or "").startswith("Imported from OpenRouter"):
        return "OpenRouter"
    return seller.title if seller.is_host else _RESOLD.get(model.id, seller.title)


def _min_cacheable(seller: _Seller, model: Any, litellm: dict[str, _Row]) -> int:
    """0 where it is not known."""
    row = _litellm_row(seller, model, litellm)
    if model.id in _CACHES_LIKE:
        row = litellm[_CACHES_LIKE[model.id]]
    usual = _OPENAI_MIN_CACHEABLE if _whose_price(seller, model) == "OpenAI" else 0
    return int(row.get("prompt_cache_min_tokens", usual))


def _tokenizer_and_accuracy(name: str) -> tuple[str, str]:
    return next((tokenizer, accuracy) for rule, tokenizer, accuracy in _TOKENIZERS if re.search(rule, name))


def _entry(seller_id: str, model: Any, litellm: dict[str, _Row], today: datetime.date) -> _Row | None:
    """A model's row in prices.json, or None for one that is left out."""
    seller = _SELLERS[seller_id]
    name = model.id.rsplit("/", 1)[-1].lower()
    known = _litellm_row(seller, model, litellm)
    context = model.context_window or known.get("max_input_tokens")
    prices = usual_schedule(model, today)
    if _is_left_out(seller, model, name) or not prices or (seller.lists_withdrawn and not context):
        return None
    title = title_of(name, model.name)
    tokenizer, accuracy = _tokenizer_and_accuracy(name)
    optional = {
        "maker": maker_of(title),
        "retires": known.get("deprecation_date"),
        "max_input": known.get("max_input_tokens") if seller_id == "openai" else None,
        "max_output": known.get("max_output_tokens"),
        "min_cacheable": _min_cacheable(seller, model, litellm),
        "claude": _claude_generation(name) if seller_id == "anthropic" else None,
        "batch_prices": batch_schedule(model, known, today),
    }
    required = {
        "name": f"{seller_id}/{name}" if seller.is_host else name,
        "title": title,
        "provider": _whose_price(seller, model),
        "context": context,
        "tokenizer": tokenizer,
        "accuracy": accuracy,
        "prices": prices,
    }
    return required | {key: value for key, value in optional.items() if value}


def _current_entries(today: datetime.date) -> list[_Row]:
    path = pypi_package(_LITELLM) / "litellm" / "model_prices_and_context_window_backup.json"
    litellm = {name.lower(): row for name, row in json.loads(path.read_bytes()).items()}
    by_id = {provider.id: provider for provider in providers}
    entries = [_entry(seller, model, litellm, today) for seller in _SELLERS for model in by_id[seller].models]
    return [entry for entry in entries if entry]


def _dropped_entries(current: list[_Row]) -> list[_Row]:
    """Those that the sources no longer have. They stay, as a user's script or settings may name them."""
    names = {entry["name"] for entry in current}
    return [entry for entry in json.loads(_TABLE.read_bytes())["models"] if entry["name"] not in names]


def main() -> None:
    today = datetime.date.today()
    current = _current_entries(today)
    on_sale = [entry for entry in current if entry.get("retires", "9999") > str(today)]
    listed = short_list(entry["title"] for entry in on_sale)
    entries = [entry | {"short_list": entry["title"] in listed} for entry in current]
    entries += [entry | {"short_list": False} for entry in _dropped_entries(current)]
    rows = ",\n".join(json.dumps(entry) for entry in entries)
    source = f"genai-prices {importlib.metadata.version('genai-prices')}, {_LITELLM.replace('==', ' ')}"
    _TABLE.write_text(f'{{"version": 1, "date": "{today}", "source": "{source}", "models": [\n{rows}\n]}}\n')


if __name__ == "__main__":
    main()
