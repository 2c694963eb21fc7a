"""The user's own tokenizers."""

__all__: list[str] = []
