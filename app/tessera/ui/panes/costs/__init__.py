"""What a job costs, and whether it fits."""

__all__: list[str] = []
