"""From a manuscript and a plan to requests, their quote, and reports of it."""

__all__: list[str] = []
