"""Web pages, and the pages of e-books."""

__all__: list[str] = []
