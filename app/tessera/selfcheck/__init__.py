"""`tessera check` and its specimens."""

__all__: list[str] = []
