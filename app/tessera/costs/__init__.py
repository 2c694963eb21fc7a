"""Prices and estimates, in Decimal."""

__all__: list[str] = []
