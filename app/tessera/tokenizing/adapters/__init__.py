"""One adapter for each library that does the encoding."""

__all__: list[str] = []
