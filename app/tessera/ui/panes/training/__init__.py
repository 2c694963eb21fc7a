"""The training wizard, its chart and its stepper."""

__all__: list[str] = []
