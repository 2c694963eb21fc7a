"""The window's one quote, kept current whichever pane is showing."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from tessera.documents.reading import Manuscript
from tessera.indexing.folds import unfold
from tessera.indexing.positions import Position, PositionMap
from tessera.pricing.methods import Counters
from tessera.quoting.plan import Plan, Scope
from tessera.quoting.quote import Tariff
from tessera.quoting.quoter import QuotedJob, Quoter, Structure
from tessera.quoting.sections import renamed_keys
from tessera.ui.state.open_document import OpenDocument
from tessera.ui.state.tasks import Task, Tasks
from tessera.ui.widgets.timers import later

_PAUSE_IN_TYPING_MS = 250
# A quote that comes sooner than this simply replaces the last, with no "counting" in between.
_NOTICEABLE_WAIT_MS = 400


class QuoteInputs(NamedTuple):
    """All that a quote depends on. While these are equal, it is current."""

    document: OpenDocument
    revision: int
    ready: bool
    plan: Plan
    selection: tuple[Position, Position] | None
    tariff: Tariff


def quote_inputs(document: OpenDocument, tariff: Tariff, *, allow_special: bool) -> QuoteInputs:
    plan = replace(document.plan, allow_special=allow_special)
    selection = document.selection if plan.scope is Scope.SELECTION else None
    return QuoteInputs(document, document.revision, document.ready, plan, selection, tariff)


class _TextVersion(NamedTuple):
    revision: int
    structure: Structure
    places: PositionMap


class _Workings:
    """What is kept of one document between quotes. Only the worker sets `version` and uses `quoter`."""

    def __init__(self, counters: Counters) -> None:
        self.quoter = Quoter(counters)
        self.version: _TextVersion | None = None
        self.job: QuotedJob | None = None


class LiveQuote(QObject):
    # There is something new to show: a quote, a problem, or that it is waiting.
    changed = Signal()
    # The quote that is showing is no longer current.
    outdated = Signal()

    def __init__(
        self, counters: Counters, tasks: Tasks, inputs: Callable[[], QuoteInputs], parent: QObject
    ) -> None:
        super().__init__(parent)
        # The current document's last quote, which may be out of date.
        self.job: QuotedJob | None = None
        # The next one is taking long enough for that to be said.
        self.waiting = True
        # Why there is no quote.
        self.problem = ""
        self._counters = counters
        self._tasks = tasks
        self._read_inputs = inputs
        self._inputs: QuoteInputs | None = None
        self._is_current = False
        self._workings: WeakKeyDictionary[OpenDocument, _Workings] = WeakKeyDictionary()
        self._start_timer = later(self, 0, self._start)
        self._wait_timer = later(self, _NOTICEABLE_WAIT_MS, self._admit_waiting)
        self.refresh()

    @property
    def current_job(self) -> QuotedJob | None:
        """The quote, unless it is out of date. Whatever leaves the window uses this."""
        return self.job if self._is_current else None

    def refresh(self) -> None:
        self._outdate(delay_ms=0)

    def refresh_after_a_pause(self) -> None:
        """While someone types on, each key only puts the next quote off."""
        timer = self._start_timer
        if timer.isActive() and timer.interval() == _PAUSE_IN_TYPING_MS:
            timer.start()
        else:
            self._outdate(delay_ms=_PAUSE_IN_TYPING_MS)

    def _outdate(self, delay_ms: int) -> None:
        before = self._inputs
        inputs = self._read_inputs()
        if inputs == before and not self.problem:
            return
        self._inputs = inputs
        if self._is_current:
            self._is_current = False
            self.outdated.emit()
        self._tasks.cancel(self, "quote")
        self._wait_timer.stop()
        self._start_timer.start(delay_ms)
        if before is None or before.document is not inputs.document:
            self.job = self._workings_of(inputs.document).job
            self.problem = ""
            self.waiting = self.job is None
            self.changed.emit()

    def _workings_of(self, document: OpenDocument) -> _Workings:
        return self._workings.setdefault(document, _Workings(self._counters))

    def _admit_waiting(self) -> None:
        self.waiting = True
        self.changed.emit()

    def _start(self) -> None:
        inputs = self._inputs = self._read_inputs()
        if not inputs.ready:
            self._admit_waiting()
            return
        document = inputs.document
        workings = self._workings_of(document)
        read_version = self._version_reader(document, workings)
        known_keys = document.known_keys
        unticked_starts = document.unticked_starts()
        has_no_outline_yet = workings.job is None

        def work(task: Task) -> tuple[_TextVersion, frozenset[str], QuotedJob]:
            version = read_version()
            starts = set(map(version.places.offset, unticked_starts))
            renamed = renamed_keys(version.structure.sections, known_keys, starts)
            if has_no_outline_yet:
                task.report((version, renamed), always=True)
            plan = replace(inputs.plan, unticked=inputs.plan.unticked | renamed)
            if inputs.selection:
                start, end = map(version.places.offset, inputs.selection)
                plan = replace(plan, selection=(start, end))
            return (
                version,
                renamed,
                workings.quoter.quote(version.structure, plan, inputs.tariff, task.checkpoint),
            )

        self._wait_timer.start()
        self._tasks.run(
            self,
            "quote",
            work,
            lambda result: self._show_job(document, *result),
            failed=lambda problem: self._show_problem(document, problem),
            progress=lambda found: self._show_sections(document, *found),
        )

    def _version_reader(self, document: OpenDocument, workings: _Workings) -> Callable[[], _TextVersion]:
        """Takes what it needs of the document now, and does the reading later, on the worker."""
        revision = document.revision
        snapshot = document.shown_snapshot()
        file_starts = document.file_starts()

        def read() -> _TextVersion:
            if workings.version is None or workings.version.revision != revision:
                shown = snapshot()
                places = PositionMap(shown)
                files = tuple((title, places.offset(start)) for title, start in file_starts)
                manuscript = Manuscript(unfold(shown), files=files)
                workings.version = _TextVersion(revision, Structure(manuscript), places)
            return workings.version

        return read

    def _show_sections(self, document: OpenDocument, version: _TextVersion, renamed: frozenset[str]) -> None:
        """Something to find one's way by while the first count is made."""
        document.set_sections(version.structure.sections, version.places, renamed)
        self.changed.emit()

    def _show_job(
        self, document: OpenDocument, version: _TextVersion, renamed: frozenset[str], job: QuotedJob
    ) -> None:
        self._settle(document, job, problem="")
        document.set_sections(version.structure.sections, version.places, renamed)
        document.mark_overflow(None if job.overflow is None else version.places.position(job.overflow))
        self.changed.emit()

    def _show_problem(self, document: OpenDocument, problem: str) -> None:
        self._settle(document, None, problem)
        document.mark_overflow(None)
        self.changed.emit()

    def _settle(self, document: OpenDocument, job: QuotedJob | None, problem: str) -> None:
        self._wait_timer.stop()
        self._workings_of(document).job = job
        self._is_current = True
        self.job = job
        self.problem = problem
        self.waiting = False
