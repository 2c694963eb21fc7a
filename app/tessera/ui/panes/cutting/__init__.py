"""What to cut: the outline, costly words, clean-ups and splitting."""

__all__: list[str] = []
