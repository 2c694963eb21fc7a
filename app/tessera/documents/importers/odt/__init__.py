"""OpenDocument text."""

__all__: list[str] = []
