"""Small widgets that several panes use."""

__all__: list[str] = []
