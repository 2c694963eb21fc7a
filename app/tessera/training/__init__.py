"""Train BPE, WordPiece and Unigram, keeping every step."""

__all__: list[str] = []
