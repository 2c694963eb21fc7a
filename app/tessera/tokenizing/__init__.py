"""The Tokenizer protocol, its adapters and the catalog."""

__all__: list[str] = []

DEFAULT_TOKENIZER = "o200k_base"
