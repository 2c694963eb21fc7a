"""Run a function and record the lines of its file as Python reaches them, with their variables."""

import sys
from collections import Counter
from collections.abc import Callable, Mapping
from types import FrameType
from typing import Any, Generic, NamedTuple, TypeVar

_Values = TypeVar("_Values")
_LINES_BETWEEN_CHECKPOINTS = 2000


class TracedLine(NamedTuple, Generic[_Values]):
    """A line that has just run, or that is calling another function of the file."""

    number: int
    function: str
    values: _Values
    # How many lines ran since the last recorded one.
    skipped: int


class LineRecorder(Generic[_Values]):
    """Records each line its first `most_visits` times, so a long loop makes a short record.

    The code goes on changing its variables, so `snapshot` must copy what it wants of them.
    """

    def __init__(
        self,
        snapshot: Callable[[Mapping[str, Any]], _Values],
        most_visits: int,
        checkpoint: Callable[[], None],
    ) -> None:
        self.lines: list[TracedLine[_Values]] = []
        self._snapshot = snapshot
        self._most_visits = most_visits
        self._checkpoint = checkpoint
        self._file = ""
        self._visits: Counter[int] = Counter()
        self._skipped = 0
        # The line that each unfinished call is on.
        self._running: dict[FrameType, int] = {}

    def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        self._file = function.__code__.co_filename
        earlier_tracer = sys.gettrace()  # a debugger's, perhaps
        sys.settrace(self._on_call)
        try:
            return function(*arguments)
        finally:
            sys.settrace(earlier_tracer)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename != self._file:
            return None
        caller = frame.f_back
        if caller is not None and caller in self._running:
            self._record(caller, caller.f_lineno)
        self._running[frame] = frame.f_code.co_firstlineno
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        """Python announces a line before it runs, so this is when the previous one's effect shows."""
        if event in ("line", "return"):
            self._record(frame, self._running.pop(frame))
        if event == "line":
            self._running[frame] = frame.f_lineno
        return self._on_line

    def _record(self, frame: FrameType, number: int) -> None:
        self._visits[number] += 1
        if self._visits[number] <= self._most_visits:
            values = self._snapshot(frame.f_locals)
            self.lines.append(TracedLine(number, frame.f_code.co_name, values, self._skipped))
            self._skipped = 0
            return
        self._skipped += 1
        if self._skipped % _LINES_BETWEEN_CHECKPOINTS == 0:
            self._checkpoint()
