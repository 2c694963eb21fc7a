"""Paths, atomic writes and settings."""

__all__: list[str] = []
