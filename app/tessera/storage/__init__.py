"""Paths, atomic writes, typed settings and schemas, bundled texts, and the plumbing of CSV and HTML."""

__all__: list[str] = []
