"""A stage is the live widget beside a step's text. Each kind puts one of the real panes on show."""

__all__: list[str] = []
