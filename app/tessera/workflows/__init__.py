"""What the window and the command line share."""

__all__: list[str] = []
