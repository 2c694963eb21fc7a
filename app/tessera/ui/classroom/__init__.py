"""The classroom: the list of lessons and the player."""

__all__: list[str] = []
