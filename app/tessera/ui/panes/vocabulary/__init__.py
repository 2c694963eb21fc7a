"""The vocabulary browser."""

__all__: list[str] = []
