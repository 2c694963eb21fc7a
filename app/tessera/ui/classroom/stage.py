"""What the player needs from the live widget of a step."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tessera.lessons.lesson import Step
from tessera.lessons.preparing import Prepared


class Stage(QWidget):
    def text(self) -> str:
        """What a puzzle is judged on."""
        return ""

    def overflowed(self) -> bool:
        return False

    def show_solution(self, text: str) -> None:
        """Put a puzzle's solution into the widget."""

    def reveal(self) -> None:
        """The check is over: show what was being kept back."""

    def advance(self, direction: int) -> bool:
        """Take a presenter's key press. False passes it on to the lesson."""
        return False


StageMaker = Callable[[Prepared, Step], Stage]
