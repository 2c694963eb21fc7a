"""What one user has answered."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from tessera.errors import TesseraError
from tessera.language import tr
from tessera.lessons.lesson import Lesson, Step
from tessera.storage.schema import Count
from tessera.storage.stored_file import StoredFile

_VERSION = 1


class Attempt(msgspec.Struct, frozen=True):
    answer: str = ""
    tries: Count = 0
    right: bool = False
    solution_shown: bool = False

    @property
    def scores(self) -> bool:
        return self.right and not self.solution_shown

    @property
    def settled(self) -> bool:
        """Nothing is left to find out."""
        return self.right or self.solution_shown


# By each lesson's name and each step's id, so that a lesson can be reworded or reordered.
Attempts = dict[str, dict[str, Attempt]]


class _ProgressFile(msgspec.Struct):
    lessons: Attempts = {}


class Progress:
    def __init__(self, path: Path) -> None:
        self._file = StoredFile(path, _ProgressFile, _VERSION)
        self._attempts = self._file.read().lessons
        self.problem = self._file.problem

    def attempt(self, lesson: Lesson, step: Step) -> Attempt:
        return self._attempts.get(lesson.name, {}).get(step.id, Attempt())

    def attempts(self, lesson: Lesson) -> list[Attempt]:
        return [self.attempt(lesson, step) for step in lesson.steps]

    def score(self, lesson: Lesson) -> int:
        return sum(attempt.scores for attempt in self.attempts(lesson))

    def started(self, lesson: Lesson) -> bool:
        return lesson.name in self._attempts

    def first_open_step(self, lesson: Lesson) -> int:
        """Where to go on from. A finished lesson starts again at its first step."""
        for number, attempt in enumerate(self.attempts(lesson)):
            if not attempt.settled:
                return number
        return 0

    def record_answer(self, lesson: Lesson, step: Step, answer: str, *, right: bool) -> None:
        """A blank answer is no try, and a step that was answered rightly stays so."""
        attempt = self.attempt(lesson, step)
        if answer.strip() and not attempt.right:
            self._record(lesson, step, replace(attempt, answer=answer, tries=attempt.tries + 1, right=right))

    def record_solution_shown(self, lesson: Lesson, step: Step) -> None:
        """It forfeits the point, unless that was already won."""
        attempt = self.attempt(lesson, step)
        if not attempt.right:
            self._record(lesson, step, replace(attempt, solution_shown=True))

    def reset(self) -> Attempts:
        """Clear every answer. Gives what was cleared, for `restore`."""
        cleared = self._attempts
        self.restore({})
        return cleared

    def restore(self, attempts: Attempts) -> None:
        self._attempts = attempts
        self.problem = ""
        try:
            self._file.replace(msgspec.to_builtins(_ProgressFile(attempts)))
        except TesseraError as error:
            self._note_unsaved(error)

    def _record(self, lesson: Lesson, step: Step, attempt: Attempt) -> None:
        self._attempts.setdefault(lesson.name, {})[step.id] = attempt
        try:
            self._file.update(msgspec.to_builtins(_ProgressFile({lesson.name: {step.id: attempt}})))
        except TesseraError as error:
            self._note_unsaved(error)

    def _note_unsaved(self, error: TesseraError) -> None:
        advice = tr("Progress lasts until Tessera closes, so save a hand-in first.")
        self.problem = f"{error} {advice}"
