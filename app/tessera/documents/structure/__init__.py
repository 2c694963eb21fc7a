"""A text's parts, chapters and scenes. outline.py puts the steps together."""

__all__: list[str] = []
