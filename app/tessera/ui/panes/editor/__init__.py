"""The tabs, the text and its files."""

__all__: list[str] = []
