"""What the price table calls each model, who made it, and which models the short list opens on."""

import re
from collections.abc import Iterable

# By the model's name without its host. Every host's copy of a model must get the same title.
_TITLES = {
    "deepseek-reasoner": "DeepSeek Reasoner",
    "deepseek-v3-0324": "DeepSeek V3 0324",
    "gemma-3-27b-it": "Gemma 3 27B",
    "gemma-4-26b-a4b-it-maas": "Gemma 4 26B A4B",
    "glm-4-32b-0414-128k": "GLM-4 32B",
    "gpt-4o-2024-05-13": "GPT-4o 2024-05-13",
    "kimi-k2-instruct": "Kimi K2",
    "llama-3.3-70b-instruct-turbo": "Llama 3.3 70B",
    "llama-4-maverick-17b-128e-instruct": "Llama 4 Maverick",
    "llama-4-scout-17b-16e-instruct": "Llama 4 Scout",
    "llama4-maverick-instruct-basic": "Llama 4 Maverick",
    "meta-llama-3.1-70b-instruct-turbo": "Llama 3.1 70B",
    "meta-llama-3.1-8b-instruct-turbo": "Llama 3.1 8B",
    "mixtral-8x7b-instruct-v0.1": "Mixtral 8x7B",
    "muse-ember-1.0": "Muse Ember 1.0",
    "muse-spark-open-816b-a42b": "Muse Spark Open",
    "nemotron-3-ultra-nvfp4": "Nemotron 3 Ultra",
    "nemotron-lightning-3p5-30b-a3b": "Nemotron 3.5 Lightning",
    "o4-mini": "o4 Mini",
    "qwen3-32b": "Qwen3 32B",
}
# The sources spell one thing in several ways. These are applied in order, whatever the case.
_SPELLINGS = [
    (r"^(OpenAI|NVIDIA|Z\.ai) ", ""),
    (r" Instruct$", ""),
    (r"\(Contributor mode\)", "Contributor"),
    (r"(?<=[\w.])-(?=[a-z]|V\d|M\d|\d+(\.\d)?[BT]\b)", " "),
    (r"^gpt oss", "GPT-OSS"),
    (r"^gpt[ -]", "GPT-"),
    (r"^glm ", "GLM-"),
    (r"^qwen (?=\d)", "Qwen"),
    (r"^deepseek", "DeepSeek"),
    (r"^minimax", "MiniMax"),
    (r"^hy(?=\d)", "Hy"),
    (r"(?<=\d)b\b", "B"),
    (r"non reasoning", "Non-Reasoning"),
    (r"highspeed", "Highspeed"),
]
# By the start of the title. A model of any other maker is listed with its host alone.
_MAKERS = {
    "GPT|ChatGPT|Codex|o[134]": "OpenAI",
    "Claude": "Anthropic",
    "Gemini|Gemma": "Google",
    "Mistral|Ministral|Mixtral|Codestral": "Mistral",
    "DeepSeek": "DeepSeek",
    "Grok": "xAI",
    "Llama|Muse": "Meta",
    "Kimi": "Moonshot AI",
    "GLM": "Z.ai",
    "MiniMax": "MiniMax",
    "Command|Aya": "Cohere",
    "Qwen": "Alibaba",
    "Nemotron": "NVIDIA",
}
# The short list has the newest model of each of these lines. # stands for its version.
_LINES = [
    *(f"GPT-# {size}" for size in ("Astra", "Sol", "Terra", "Luna")),
    *(f"Claude {size} #" for size in ("Fable", "Opus", "Sonnet", "Haiku")),
    *(f"Gemini # {size}" for size in ("Carbon", "Neon", "Hydrogen", "Flash Lite")),
    *(f"Mistral {size} #" for size in ("Large", "Small")),
    *(f"DeepSeek V# {size}" for size in ("Pro", "Flash")),
    "Grok #",
    "Muse Spark #",
    "Kimi K# Pro",
    "GLM-#",
    "MiniMax M#",
    "Qwen# Max",
]


def title_of(name: str, source_title: str | None) -> str:
    if name in _TITLES:
        return _TITLES[name]
    title = source_title or name
    for pattern, replacement in _SPELLINGS:
        title = re.sub(pattern, replacement, title, flags=re.IGNORECASE)
    return " ".join(_capitalised(word) for word in title.split())


def _capitalised(word: str) -> str:
    """OpenAI writes o1 and o3 in lower case."""
    return word if re.fullmatch(r"o\d", word) else word[0].upper() + word[1:]


def maker_of(title: str) -> str:
    return next((maker for start, maker in _MAKERS.items() if re.match(start, title)), "")


def short_list(titles: Iterable[str]) -> set[str]:
    titles = set(titles)
    newest = set()
    for line in _LINES:
        pattern = re.compile(line.replace("#", r"(\d+(?:\.\d+)?)"))
        # As decimals, because Grok 4.20 came before Grok 4.3.
        versions = {title: float(found[1]) for title in titles if (found := pattern.fullmatch(title))}
        if not versions:
            raise SystemExit(f"No current model is titled {line}. Bring the short list's lines up to date.")
        newest.add(max(versions, key=versions.__getitem__))
    return newest
