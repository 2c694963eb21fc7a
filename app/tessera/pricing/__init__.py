"""The price table and its arithmetic, in Decimal."""

__all__: list[str] = []

DEFAULT_MODEL = "gpt-5.6-terra"
