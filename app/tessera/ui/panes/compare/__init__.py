"""One text under several tokenizers."""

__all__: list[str] = []
