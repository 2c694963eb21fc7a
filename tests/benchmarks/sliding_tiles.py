"""A frame of a merge's animation, in a run of 50,000 merges and one of 500, and on a full board by hand."""

import statistics

from harness import MOBY, finish, open_window, pause, timed
from PySide6.QtWidgets import QApplication

from tessera.training.hand_corpus import opening_of
from tessera.training.options import Options
from tessera.training.sources import Source, train_source
from tessera.ui.panes.training.hand_play import HandPlay
from tessera.ui.panes.training.viewer import TrainingViewer

FRAME_MS = 16
window = open_window()


def show(widget):
    widget.resize(1120, 640)
    widget.show()
    pause(0.5)


def frames_of(tiles):
    """The time that each frame of the running animation takes to reach the screen."""
    animation = tiles.animation
    animation.pause()
    QApplication.processEvents()  # the step's own repainting, which chart.py times
    times = [
        timed(lambda at=at: (animation.setCurrentTime(at), QApplication.processEvents()))
        for at in range(FRAME_MS, animation.duration(), FRAME_MS)
    ]
    animation.stop()
    return times


def report(what, times):
    worst = statistics.quantiles(times, n=100)[98]
    print(f"{what}: {statistics.median(times):.1f} ms a frame, 99th percentile {worst:.1f} ms")


def replay(history):
    viewer = TrainingViewer(window.workspace)
    viewer.show_history(history)
    show(viewer)
    stepper = viewer.stepper
    times = []
    for position in range(0, history.last_position, history.last_position // 20):
        stepper.slider.setValue(position)
        stepper.advance(1)
        times += frames_of(stepper.corpus)
    viewer.close()
    return times


def by_hand(history):
    play = HandPlay(window.workspace.theme, opening_of(history), history.options)
    show(play)
    times = []
    for _ in range(20):
        play.hint()
        play.merge()
        times += frames_of(play.board)
    play.close()
    return times


for merges in (50_000, 500):
    run = train_source(Source(MOBY + MOBY[::-1]), Options(merges=merges, min_count=1)).history
    assert len(run.steps) == merges
    report(f"{merges:,} merges", replay(run))
report("by hand", by_hand(run))
finish(window)
