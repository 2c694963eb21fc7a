"""Background work. For each owner and name, stale results are dropped and the newest request runs."""

import contextlib
import queue
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from tessera.errors import CancelledError, TesseraError
from tessera.language import tr

_T = TypeVar("_T")
_Key = tuple[QObject, str]
_REPORT_SECONDS = 0.08
# How long closing waits for work that cannot be cancelled, such as a save.
_SECONDS_TO_FINISH = 10


class Task:
    """What the work is handed, to notice cancellation and to report progress."""

    def __init__(self, post: Callable[[Callable[[], None]], None], key: _Key) -> None:
        self.key = key
        self.cancelled = False
        self.thread: threading.Thread | None = None
        self.on_progress: Callable[[Any], object] | None = None
        self._post = post
        self._reported = time.monotonic()

    def checkpoint(self) -> None:
        if self.cancelled:
            raise CancelledError

    def report(self, value: object = None, *, always: bool = False) -> None:
        self.checkpoint()
        now = time.monotonic()
        if self.on_progress and (always or now - self._reported > _REPORT_SECONDS):
            self._reported = now
            self._post(partial(self.deliver, self.on_progress, value))

    def deliver(self, callback: Callable[[Any], object], value: object) -> None:
        """On the main thread: call back, unless the result is no longer wanted or its owner has gone."""
        owner, _ = self.key
        if not self.cancelled and isValid(owner):
            callback(value)


class Tasks(QObject):
    failed = Signal(str)
    _posted = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._running: dict[_Key, Task] = {}
        self._waiting: dict[_Key, Task] = {}
        self._inbox: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._closed = False
        self._posted.connect(self._read_inbox, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._running

    def run(
        self,
        owner: QObject,
        name: str,
        work: Callable[[Task], _T],
        done: Callable[[_T], object] = lambda _: None,
        *,
        failed: Callable[[str], object] | None = None,
        progress: Callable[[Any], object] | None = None,
    ) -> None:
        """`work` runs on another thread and must not touch Qt. The callbacks run on this one."""
        if self._closed:
            return
        task = Task(self._post, (owner, name))
        task.on_progress = progress

        fail = failed or self.failed.emit

        def body() -> None:
            self._post(partial(self._finish, task, _outcome_of(task, work, done, fail)))

        task.thread = threading.Thread(target=body, name=name, daemon=True)
        self.cancel(owner, name)
        if task.key in self._running:
            self._waiting[task.key] = task
        else:
            self._start(task)

    def cancel(self, owner: QObject, name: str) -> None:
        self._waiting.pop((owner, name), None)
        if running := self._running.get((owner, name)):
            running.cancelled = True

    def cancel_all(self, owner: QObject) -> None:
        for other, name in list(self._running):
            if other is owner:
                self.cancel(owner, name)

    def shut_down(self) -> None:
        self._closed = True
        self._waiting.clear()
        for task in self._running.values():
            task.cancelled = True
        for task in self._running.values():
            if task.thread:
                task.thread.join(_SECONDS_TO_FINISH)

    def _start(self, task: Task) -> None:
        self._running[task.key] = task
        if task.thread:
            task.thread.start()

    def _finish(self, task: Task, outcome: Callable[[], None]) -> None:
        del self._running[task.key]
        task.thread = None
        if waiting := self._waiting.pop(task.key, None):
            self._start(waiting)
        outcome()

    def _post(self, callback: Callable[[], None]) -> None:
        self._inbox.put(callback)
        with contextlib.suppress(RuntimeError):  # the window has gone
            self._posted.emit()

    def _read_inbox(self) -> None:
        self._inbox.get_nowait()()


def _outcome_of(
    task: Task, work: Callable[[Task], _T], done: Callable[[_T], object], failed: Callable[[str], object]
) -> Callable[[], None]:
    """Do the work, and give what the main thread is then to call."""
    try:
        return partial(task.deliver, done, work(task))
    except CancelledError:
        return lambda: None
    except TesseraError as error:
        return partial(task.deliver, failed, str(error))
    except MemoryError:
        return partial(task.deliver, failed, tr("There is not enough memory."))
    except BaseException as error:
        return partial(_raise, error)


def _raise(error: BaseException) -> None:
    """A bug on a worker is raised again on the main thread, where it is reported."""
    raise error
