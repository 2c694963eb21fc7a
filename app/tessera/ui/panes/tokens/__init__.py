"""Views of single tokens."""

__all__: list[str] = []
