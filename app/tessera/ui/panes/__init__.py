"""One package a pane. Panes do not import each other; what they share is in `common`."""

__all__: list[str] = []
