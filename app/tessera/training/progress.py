"""What a run says about itself while it lasts."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from tessera.training.options import require_member

# A step's height in each of the chart's two plots: (score, tokens left), or Unigram's (size, likelihood).
ChartPoint = tuple[float, float]


class TrainingPhase(StrEnum):
    READING = "reading"
    LEARNING = "learning"


@dataclass(frozen=True)
class TrainingProgress:
    phase: TrainingPhase
    fraction: float
    # Those that are new since the last report.
    points: tuple[ChartPoint, ...] = ()

    def __post_init__(self) -> None:
        require_member(self.phase, TrainingPhase)


ProgressCallback = Callable[[TrainingProgress], object]


def ignore_progress(progress: TrainingProgress) -> None:
    """The callback for a run that nobody watches."""
