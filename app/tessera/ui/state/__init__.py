"""What the panes show: the workspace, open documents, background tasks and the live quote."""

__all__: list[str] = []
