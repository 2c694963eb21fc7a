"""Word documents."""

__all__: list[str] = []
