"""The window. This is the only package that imports Qt."""

__all__: list[str] = []
