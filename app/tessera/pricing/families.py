"""Models that share a tokenizer which Tessera does not bundle, and where a user can get it."""

import re
from typing import NamedTuple

from tessera.language import tr
from tessera.pricing.prices import Model


class ModelFamily(NamedTuple):
    # As it is stored.
    key: str
    title: str
    # Found in the names of its models.
    pattern: str
    # Of the maker's own file, where the maker's package holds that file or states its hash.
    sha256: str = ""

    @property
    def advice(self) -> str:
        """Which file to get from the maker."""
        return _advice_by_family()[self.key]


# The first that matches wins. Google's google-genai package says which Gemini uses which Gemma's file.
FAMILIES = (
    ModelFamily("claude", "Claude", r"claude"),
    ModelFamily("gpt6", "GPT-6", r"gpt-6"),
    ModelFamily(
        "gemma3",
        "Gemini 2.5, 3; Gemma 3",
        r"gemini-(2\.5-(pro|flash|flash-lite)|3-(pro|flash)-preview)$|gemma-3-",
        "1299c11d7cf632ef3b4e11937501358ada021bbdf7c47638d13c0ee982f2e79c",
    ),
    ModelFamily(
        "gemma4",
        "Gemini 3.1, 3.5 Flash; Gemma 4",
        r"gemini-(3\.5-flash|3\.1-flash-lite|3\.1-pro-preview)$|gemma-4-",
    ),
    ModelFamily("gemini", "Gemini 3.5 Flash Lite, 3.6 and later", r"gemini"),
    # A model distilled from another maker's has a changed copy of that one's tokenizer.
    ModelFamily("deepseek", "DeepSeek", r"deepseek(?!.*distill)"),
    ModelFamily(
        "llama3",
        "Llama 3",
        r"llama-?v?3(?![0-9b])",
        "82e9d31979e92ab929cd544440f129d9ecd797b69e327f80f17e1c50d5551b55",
    ),
    ModelFamily(
        "llama4",
        "Llama 4",
        r"llama-?4(?![0-9b])",
        "d0bdbaf59b0762c8c807617e2d8ea51420eb1b1de266df2495be755c8e0ed6ed",
    ),
    ModelFamily("muse", "Muse", r"muse-"),
    ModelFamily("mistral", "Mistral", r"mistral|ministral|codestral"),
    ModelFamily("qwen", "Qwen", r"qwen"),
    ModelFamily("grok", "Grok", r"grok"),
    ModelFamily("kimi", "Kimi", r"kimi"),
    ModelFamily("glm", "GLM", r"glm-"),
    ModelFamily("minimax", "MiniMax", r"minimax|^m2-her"),
    ModelFamily("cohere", "Command, Aya", r"^command-|-aya-"),
)


def family_of(model: Model) -> ModelFamily | None:
    name = model.name.lower()
    return next((family for family in FAMILIES if re.search(family.pattern, name)), None)


def advice_for(model: Model) -> str:
    """Which file would count this model's tokens truly."""
    if family := family_of(model):
        return family.advice
    return tr("If its maker publishes the model, get the tokenizer.json that comes with it.")


def _advice_by_family() -> dict[str, str]:
    with_weights = tr("Get the tokenizer.json that {maker} publishes with the model’s weights.")
    if_open = tr(
        "Get the tokenizer.json that {maker} publishes with the model’s weights, or with its nearest "
        "open model’s."
    )
    unpublished = tr("Tessera knows of no tokenizer file from {maker} for these models.")
    return {
        "claude": unpublished.format(maker="Anthropic"),
        "gpt6": unpublished.format(maker="OpenAI"),
        "gemma3": tr(
            "Get gemma3_cleaned_262144_v2.spiece.model from Google’s gemma_pytorch repository. "
            "It makes the count exact."
        ),
        "gemma4": tr("Get the tokenizer.json of Google’s gemma-4-E4B-it, which Google counts these with."),
        "gemini": tr("Google names no file for these. The nearest is the tokenizer.json of gemma-4-E4B-it."),
        "deepseek": with_weights.format(maker="DeepSeek"),
        "llama3": tr(
            "Get llama3/tokenizer.model from Meta’s llama-models package. It makes the count exact."
        ),
        "llama4": tr(
            "Get llama4/tokenizer.model from Meta’s llama-models package. It makes the count exact."
        ),
        "muse": if_open.format(maker="Meta"),
        "mistral": tr("Get the tekken.json that Mistral publishes with the model’s weights."),
        "qwen": if_open.format(maker="Alibaba"),
        "grok": unpublished.format(maker="xAI"),
        "kimi": tr(
            "Get the tiktoken.model that Moonshot AI publishes with the model’s weights. Its splitting "
            "pattern is in tokenization_kimi.py, beside it."
        ),
        "glm": with_weights.format(maker="Z.ai"),
        "minimax": with_weights.format(maker="MiniMax"),
        "cohere": with_weights.format(maker="Cohere"),
    }
