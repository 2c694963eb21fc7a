"""Reading, saving and recovering the user's files."""

__all__: list[str] = []
