"""What one user has answered."""

import os
from pathlib import Path
from typing import NamedTuple

from tessera.errors import TesseraError
from tessera.lessons.lesson import Lesson, Step
from tessera.storage.versioned import read_versioned, write_versioned

_VERSION = 1


class Attempt(NamedTuple):
    answer: str = ""
    tries: int = 0
    right: bool = False
    solution_shown: bool = False

    @property
    def scores(self) -> bool:
        return self.right and not self.solution_shown


class Progress:
    """Kept by each lesson's name and each step's id, so a lesson can be reworded or reordered."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._attempts: dict[str, dict[str, Attempt]] = {}
        self.problem = ""
        self._read()

    def attempt(self, lesson: Lesson, step: Step) -> Attempt:
        return self._attempts.get(lesson.name, {}).get(step.id, Attempt())

    def attempts(self, lesson: Lesson) -> list[Attempt]:
        return [self.attempt(lesson, step) for step in lesson.steps]

    def score(self, lesson: Lesson) -> int:
        return sum(attempt.scores for attempt in self.attempts(lesson))

    def started(self, lesson: Lesson) -> bool:
        return lesson.name in self._attempts

    def record(self, lesson: Lesson, step: Step, attempt: Attempt) -> None:
        if not self.problem:
            self._read()  # another running copy may have added to it
        self._attempts.setdefault(lesson.name, {})[step.id] = attempt
        if not self.problem:
            self._write()

    def reset(self) -> dict[str, dict[str, Attempt]]:
        """Gives what was cleared, for `restore`."""
        cleared = self._attempts
        self.restore({})
        return cleared

    def restore(self, attempts: dict[str, dict[str, Attempt]]) -> None:
        self._attempts, self.problem = attempts, ""
        self._write()

    def _read(self) -> None:
        try:
            if os.path.isfile(self._path):
                lessons = read_versioned(self._path, _VERSION)["lessons"]
                self._attempts = {
                    name: {key: Attempt(**each) for key, each in steps.items()}
                    for name, steps in lessons.items()
                }
        except (TesseraError, KeyError, TypeError, AttributeError):
            self.problem = (
                f"{self._path} could not be read, so progress is not being saved. Reset starts a new one."
            )

    def _write(self) -> None:
        lessons = {
            name: {key: each._asdict() for key, each in steps.items()}
            for name, steps in self._attempts.items()
        }
        try:
            write_versioned(self._path, _VERSION, {"lessons": lessons})
        except TesseraError as error:
            self.problem = f"{error} Progress lasts until Tessera closes, so save a hand-in first."
