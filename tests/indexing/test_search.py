import numpy as np
import pytest

from tessera.indexing.search import next_occurrence


@pytest.mark.parametrize(
    ("here", "direction", "place"), [(0, 1, 1), (1, 1, 3), (3, 1, 1), (3, -1, 1), (1, -1, 3)]
)
def test_stepping_between_a_tokens_occurrences_goes_round(here, direction, place):
    found = next_occurrence(np.array([5, 7, 5, 7], np.uint32), 7, here, direction)
    assert (found.place, found.total) == (place, 2)


def test_a_token_that_does_not_occur():
    assert next_occurrence(np.array([5], np.uint32), 7, here=0, direction=1) is None
