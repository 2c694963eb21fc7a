"""What panes share that needs the workspace, and so cannot be a plain widget."""

__all__: list[str] = []
