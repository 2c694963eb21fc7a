"""The Tokenizer protocol, its adapters and the catalog."""

__all__: list[str] = []
