"""Rich Text."""

__all__: list[str] = []
