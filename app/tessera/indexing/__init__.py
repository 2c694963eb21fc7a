"""A text's tokens, kept current under edits."""

__all__: list[str] = []
