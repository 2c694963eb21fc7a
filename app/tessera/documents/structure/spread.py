"""How guessed titles lie in a text. Chapters are all through it, and a list is in one place."""

from itertools import pairwise
from statistics import median

from tessera.documents.structure.sections import Heading

# From the first title to the last, as shares of the text.
LEAST_SPREAD = 0.15
_WIDE_SPREAD = 0.4
# Doubtful titles must be this many, and their chapters this many characters long.
_FEWEST_DOUBTFUL = 3
_SHORTEST_DOUBTFUL_CHAPTER = 1500


def are_spread(text: str, titles: list[Heading]) -> bool:
    return _spread(text, titles) >= LEAST_SPREAD


def span_the_story(text: str, titles: list[Heading]) -> bool:
    return _spread(text, titles) >= _WIDE_SPREAD


def divide_the_whole(text: str, titles: list[Heading]) -> bool:
    """What is asked of titles that only their places speak for."""
    if len(titles) < _FEWEST_DOUBTFUL or not span_the_story(text, titles):
        return False
    lengths = [later.start - earlier.end for earlier, later in pairwise(titles)]
    return median(lengths) >= _SHORTEST_DOUBTFUL_CHAPTER


def _spread(text: str, titles: list[Heading]) -> float:
    return (titles[-1].start - titles[0].start) / len(text) if titles else 0
