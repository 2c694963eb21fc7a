"""One reader for each document format. Each is imported when first needed."""

__all__: list[str] = []
