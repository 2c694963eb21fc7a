"""Going to a step, with the chart and the stepper repainted, in a run of 50,000 merges and one of 500."""

import statistics

from harness import MOBY, finish, open_window, pause, timed
from PySide6.QtWidgets import QApplication

from tessera.training.options import Options
from tessera.training.sources import Source, train_source
from tessera.ui.panes.training.replay_dialog import ReplayDialog

window = open_window()


def scrub(merges):
    history = train_source(Source(MOBY + MOBY[::-1]), Options(merges=merges, min_count=1)).history
    assert len(history.steps) == merges
    dialog = ReplayDialog(window.workspace, "run", history, window)
    dialog.show()
    pause(0.5)
    slider = dialog.viewer.stepper.slider
    steps = range(1, merges, merges // 50)
    took = statistics.median(
        timed(lambda at=at: (slider.setValue(at), QApplication.processEvents())) for at in steps
    )
    dialog.close()
    return took


long, short = scrub(50_000), scrub(500)
print(f"go to a step: {long:.0f} ms with 50,000 merges, {short:.0f} ms with 500, ratio {long / short:.2f}")
finish(window)
