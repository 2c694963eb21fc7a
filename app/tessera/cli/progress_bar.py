"""Training's progress, drawn on a terminal."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tessera.language import tr
from tessera.training.progress import ProgressCallback, TrainingPhase, TrainingProgress, ignore_progress

_BAR_FORMAT = "{l_bar}{bar}| {elapsed}"
_WHOLE = 1000


@contextmanager
def progress_bar() -> Iterator[ProgressCallback]:
    """A callback that draws a bar on standard error, if that is a terminal. The bar is wiped at the end."""
    if not sys.stderr.isatty():
        yield ignore_progress
        return
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())  # its own lock is for several processes, and can start one
    title = _title(TrainingPhase.READING)
    with tqdm(desc=title, total=_WHOLE, bar_format=_BAR_FORMAT, leave=False) as bar:

        def draw(progress: TrainingProgress) -> None:
            bar.set_description(_title(progress.phase), refresh=False)
            bar.n = round(progress.fraction * _WHOLE)
            bar.refresh()

        yield draw


def _title(phase: TrainingPhase) -> str:
    return tr("reading") if phase is TrainingPhase.READING else tr("learning")
