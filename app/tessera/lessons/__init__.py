"""Load lessons, check answers and keep progress."""

__all__: list[str] = []
