from unittest import mock

from hypothesis import given

from references import wordy_text
from tessera.indexing import folds
from tessera.indexing.folds import fold, unfold


@given(text=wordy_text)
def test_folding_is_reversible_and_bounds_lines(text):
    with mock.patch.multiple(folds, _LONGEST_LINE=12, _FOLDED_LINE=6):
        assert unfold(fold(text)) == text
    assert max(map(len, fold("word " * 20_000 + "\n" + text).split("\n"))) < 5000
