"""PDF, which stores placed lines: paragraphs, headings and notes are put together again."""

__all__: list[str] = []
